"""The Korean edition's words. Spaces in them do not matter."""

CARD_NAMES = {
    "전쟁늑대": "War Wolf",
    "보초병": "Sentry",
    "고위 마법사": "High Mage",
    "대마법사": "Archmage",
    "그리폰": "Griffin",
    "견습 마법사": "Apprentice",
    "영혼 폭풍": "Soul Storm",
    "거대 보호막": "Great Shield",
    "픽시": "Pixie",
    "엘프 보초": "Elf Sentry",
    "엘프 주술사": "Shaman",
    "엘프 선봉대": "Vanguard",
    "엘프 명사수": "Sharpshooter",
    "엘프 여왕": "Elf Queen",
    "엘프 영웅": "Elf Hero",
    "드루이드": "Druid",
    "정령의 불꽃": "Spirit Flame",
    "정령의 부름": "Spirit Call",
}

EFFECTS = {"침입자": "intruder 1", "권위의 오라": "immune"}

TITLES = {
    "name": ("이름", "카드 이름", "카드명", "명칭", "카드"),
    "faction": ("진영", "종족", "세력", "소속", "팩션"),
    "type": ("종류", "유형", "타입", "분류", "구분", "카드 종류"),
    "count": ("수량", "매수", "장수", "개수", "갯수", "카드 수"),
    "strength": ("전투력", "힘", "능력치", "수치", "강도", "방어력", "공격력", "공격력/방어력"),
    "late_strength": ("후반 전투력", "후반 공격력", "후반 힘", "후반 수치", "후기 공격력"),
    "damage": ("피해", "피해량", "데미지", "대미지"),
    "side": ("방향", "화살표", "좌우"),
    "effect": ("효과", "능력", "특수 능력"),
    "tags": ("태그",),
    "mode": ("모드", "게임 모드"),
}

FACTIONS = {"인간": "human", "휴먼": "human", "엘프": "elf", "오크": "orc"} | dict.fromkeys(
    ("성벽", "벽"), "wall"
)

TYPES = {
    word: kind
    for kind, words in {
        "character": ("캐릭터", "인물", "유닛"),
        "starter": ("시작", "시작카드", "시작캐릭터", "스타터"),
        "spell": ("주문", "마법", "스펠"),
        "blue": ("파랑", "파란색", "청색", "블루"),
        "red": ("빨강", "빨간색", "적색", "레드"),
        "boss": ("보스", "노랑", "노란색", "황색"),
        "": ("성벽", "벽"),
    }.items()
    for word in words
}

SIDES = dict.fromkeys(("왼쪽", "좌", "좌측", "왼"), "left") | dict.fromkeys(
    ("오른쪽", "우", "우측", "오른"), "right"
)

MODES = (
    dict.fromkeys(("솔로", "1인", "1인용", "혼자"), "solo")
    | dict.fromkeys(("협력", "협동", "코옵", "2인", "2인용"), "coop")
    | dict.fromkeys(("공통", "공용", "모두"), "")
)
