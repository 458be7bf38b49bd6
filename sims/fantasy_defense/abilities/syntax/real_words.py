"""English words that are a slip or two from a word of the language, and mean something else.

A designer who types one has not misspelt anything. They are the words of SCOWL's small American
list that `slips_between` finds near a spelling, a built-in word or a usual race, with a few words
of games, and without those that are typed in error as often as not, such as "loose" and "moral".
"""

# The list that these are taken from is Copyright 2000-2011 by Kevin Atkinson.
# Permission to use, copy, modify, distribute and sell these word lists, the associated scripts, the
# output created from the scripts, and its documentation for any purpose is hereby granted without
# fee, provided that the above copyright notice appears in all copies and that both that copyright
# notice and this permission notice appear in supporting documentation. Kevin Atkinson makes no
# representations about the suitability of this array for any purpose. It is provided "as is"
# without express or implied warranty.

_WORDS = """
aback abode ace acre actions addition additionally additions ado ads afar age aid aids ail ale aline
ally along alter ani ant ape appeals appear apter arc area ares ark arm arrive arrived arrows art
ate atone attacks auction away awe axe aye babe backs bade bake bale balk bank bare bark based baser
bases bash bask bass basses baste bath battled beater bedside beginnings bellow besides bestowed
billed black blow blued bluer bluest blur blurs boas bobs bogs boos booth bossed bossy bot botch
bottle bottles bottoms bought bounded bounds bows boys broth buck cab cad calves cam cane cannon
cans cant canter cap car care cared cares carp carps cars carts case cash cask caste casts casually
cat cats cattle causality caw centers centrals charters charting choosey choosy clan clusters
clutters coast coasters coat colt con concluded concluding cop cope copes copied copier copiers cops
cord cords cosies costs cosy cot cots counsels count counted countered countess counties countless
county couriers courts coy cozies cozy curd curds curing currant currents cyst dad dads damaged
damages daring dawn dearest decks defeated defected defender defenders defensed defenses deferred
dejection demanded demented depended depleted deplored deplores descended desirous desk destroyer
destroyers detained detection dextrous dice dices died diet diets dig digestion digs dike dikes dim
dime dimes dims din dine dines dins dip dips dire directing directions directive director disarmed
disbanded disbands discerned discerns discharged discord discorded discords dissection dither dive
dives dock doe does don donut doubled doubly downs downy drab drabs drag drags drawl drawls drawn
dries drip drips droop droops dross drown duck dud duding due dues dumber duping dye dyes ease eaves
eery eights elk elm employed employment encounters ends enter entice equals etch ether eve evens
event ever evermore eves excluded excluding expositions extras faction fad fading fail fair faking
fan fare faring farm fat fating fazing fear fee fell fells festered fever fill filled fills fir firs
firsts fist flee flight flights foe fog fora ford fore fork fort founded founders founds founts four
fox freed freer frees fret fright frights fro frog full fulls fur gage gait gaits gale gamed gamer
games gape gasses gate gave gaze gee gees gel gelt gem gems gent gents gestured gibe gibes gin gins
given givens goad goblins god gold goo goods goody goof goon got grain grains grater grin grins
grounded grounds gut guts had hag hags hah hale hales hall halo haloes halt halved ham hams hands
handy hang hard hare hash hat hate hats haven haves hay hays haze hear heave heir held hem hen herb
herd hero hers hes hew hey hid hilt hims hind hint hip hips hire hiss hissing hither hits hive hoed
hole holed holes holy hood hoods hot hounded hounds hove hum humane hut ifs impositions inaner
incision inclined inclining inclosed inclosing include includes indirection infer info infusion ins
inter inters intrude intruded intruders intrudes intruding invasions inversion inward inwards joints
keel keels keen keens kelp killer kiln kilned kilns kilo kilos kilt kilts kissing lacing lager lamer
laser lass lasses last late latex lather latter laxer layer layers leapt lease leash lefts legs lens
lent lept lest let lets levelled lift lights limits list liter lither lobe lobes lock locks loft log
lone longs loom looms loon loons loop loops loot loots lope lopes lore loser losers loss losses lot
lots louse louses love lover loves lowed lowers lumber lung luring lust macing mad man mana many map
mar mare margins martin martyrs mas masses massing mast mat maximums mentored mere messing milled
minimums mire mist misting misusing mix moat mode modes moist mole moles molt mooed moot mope moped
mopes morals morn moss mosses mounded mounds mounts mover movers movie movies mowed muse mush musk
muss mussing musts musty mutt nay neat neatest neither neon nest net new newer newest newt nights
nit nod none noon nor notching note nothings noting nought noun numbed numbers nun nut odder odds
ode offended oily old older ones orders ore ores others otter ounce oven overdone overs overt
overtone owe owned owners pace paced paces pacing packs pact pad pads pained paint painted paints
pal palace palaces pale pals pan pans pap par park pars parses partners pas passed passer past
pastes pasts pat pats pauses paw paws payed payer payers pea peace peaces pear pease peck peer peg
pen pep percents perk permanent permanents pert pestered pet petitions pets pew phased phases phrase
pick pie pier pike piled piles pill pilled pine pint pints pipe pit pits placid plaice plan plane
planed planes plate plated plates plays ploy ply pointed pointers pole portions position positional
positioned positives pot pots pounded pounds pout pouts pray prayed prayer prayers prays present
presents pretends pretexts prevented print printer prints pry pub puck pun puns punt punts pup pups
pus putt putts quarters racing rained ransom rare rattle rattles ravelled raw react read readier
readiest reads really rearranged rearranges rebel rebelled rebels recalls reclined recorder recycled
recycles redeployment redirection redo reed reeds reel reels refrained refunded regarded reis
rejoined released remained remote remotes removed rend rends rent repaired repeal repealed repeals
repeated repelled reset reside resorted restarted restarting restores rests retailed retain retained
retainer retains retch retorted rev reveals revel reveled revelled reveller revels revenged reversed
reverted revs rid rids rightest rights roach rob robs rod rods roe roes rot rots rotund rounder rued
rust sacrificed salves sands sap saps sat saunters say says scanting scarfing scarring scatters
scent scuffle scuffled scuffles sea seat sec secluded secluding sect see seize sell sells send sends
sent services sets sew shafting sharking sharping shatters shed shell shells shes shied shields
shirting shoe shorting shuffled shuttles shy sided sides sidle sights sill sine sire sit site sized
sizer sizes skill skilled skirting slab slag slam slanting slap slaps slat slayer slays slide
slowest sly smart smarter smarting smell smells snap snaps snarling snide sniffles snorting soap
soaps sought sounded sounds sparking sparring spatters spatting spay spays sped speed speeds spelt
spill spills sporting sprinted spurting stabbing stabling stabs stacking staffing staggers stags
stain staining stalking stall stalling stammers stamping stand standing staplers stapling star
starch starching stare staring stark starker starring stars started startles startling starts
starving stater stating stay sterling stills stinting stirring stoniest storming strands strangest
strategic stratify strawing straying strays strengthen strengths stringent stringiest stronger
stunting stutters sue summons surmises survival survivals survived survivor survivors swab swabs
swam swamp swamps swan swans swarming swat swats swatting sway sways swell swells swill taken taker
takers tale tales tame tames tan tap tape tapes tarter tattle tattles taxes teat tee teem teen ten
thank thaw thee theme these they thin thins three thus thy tide tides tie ties tights tile tiles
tilled timed timer timers tip tire tires toe toll tome tomes ton tonal too tops tosses tot totals
tow toy trill trolls trolly truffles twine udder undefeated undefined underneaths untie upends
upstarting valves verses very wad wads wag wags wail wails walk walks wan war wars wary wash wasp
wavy wax waxy ways wee weer well wells whale whatever whens where wherever whet whew whiled whiles
whine white whoa wholes whom whose why width wig wigs will willed wills wind winds wine wines wing
wings wink winks wire wish wit witch wither wits wiz won woo wore world woulds wound wounded wounds
wren wrongest wry yous zeros
"""
REAL_WORDS = frozenset(_WORDS.split())
