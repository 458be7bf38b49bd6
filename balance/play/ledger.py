"""The counts that one run keeps for its jobs and groups."""

from collections.abc import Sequence

from balance.play.checkpoint import Checkpoint, Count
from balance.play.counts import GroupCount, JobCount, Track
from balance.play.jobs import Group, Job
from balance.play.learning.lessons import noise_in
from balance.play.players import match_keys


class Ledger:
    """Identical matches share a track, and identical jobs or groups share a count."""

    def __init__(
        self, jobs: Sequence[Job], groups: Sequence[Group], seed: int, precision: float | None
    ) -> None:
        self._seed = seed
        self._tracks: dict[str, Track] = {}
        self._jobs: dict[tuple[str, int, bool], JobCount] = {}
        self._groups: dict[tuple[JobCount, ...], GroupCount] = {}
        keys = match_keys(job.match for job in jobs)
        self.jobs = [self._job(job, key, precision) for job, key in zip(jobs, keys, strict=True)]
        self.groups = [self._group(tuple(self.jobs[index] for index in each)) for each in groups]
        self.tracks = list(self._tracks.values())
        self._noted: dict[Count, int] = {}

    def restore(self, checkpoint: Checkpoint) -> None:
        for job in self._jobs.values():
            checkpoint.restore(job, self._seed, job.cap)
            self._noted[job] = job.done
        for members, group in self._groups.items():
            checkpoint.restore(group, self._seed, min(member.done for member in members))
            self._noted[group] = group.done

    def note_in(self, checkpoint: Checkpoint) -> None:
        """Pass on the counts that have grown since `restore`, or since the last call."""
        grown = {count: count.done for count, done in self._noted.items() if count.done > done}
        checkpoint.note(grown, self._seed)
        self._noted.update(grown)

    def _job(self, job: Job, key: str, precision: float | None) -> JobCount:
        name = key, job.games, job.tallied
        if name not in self._jobs:
            track = self._tracks.setdefault(key, Track(key, job.match))
            wanted = precision if job.tallied else None
            count = JobCount(track, job.games, job.tallied, wanted, noise_in(job))
            track.jobs.append(count)
            self._jobs[name] = count
        return self._jobs[name]

    def _group(self, members: tuple[JobCount, ...]) -> GroupCount:
        if members not in self._groups:
            self._groups[members] = GroupCount(members)
            for track in {member.track for member in members}:
                track.groups.append(self._groups[members])
        return self._groups[members]
