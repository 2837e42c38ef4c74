"""Whether a speaker's explanation falls after their descriptions drift.

A message that describes something tends to cite the listing, so the next one explains less
whatever the drift. Each test therefore leaves the drifting message itself out, and is held
against the same figure with each speaker's other messages shuffled.
"""

import random
import statistics

# A message's drift, if it was measured, and its explanation share.
Pair = tuple[float | None, float]
Speaker = list[Pair]
Negotiation = list[Speaker]

DRAWS = 2000
AROUND = 2


def changes(speaker: Speaker, over: float, shuffle: random.Random | None) -> list[float]:
    """For each drift: the mean share of the next messages, less that of the ones before."""
    found = []
    for at, (drift, _) in enumerate(speaker):
        if drift is not None and drift > over and 0 < at < len(speaker) - 1:
            others = [share for place, (_, share) in enumerate(speaker) if place != at]
            if shuffle:
                shuffle.shuffle(others)
            before, after = others[max(0, at - AROUND) : at], others[at : at + AROUND]
            found.append(statistics.fmean(after) - statistics.fmean(before))
    return found


def pooled(
    negotiations: list[Negotiation], over: float, shuffle: random.Random | None = None
) -> list[float]:
    return [it for each in negotiations for one in each for it in changes(one, over, shuffle)]


def interval(draws: list[float]) -> str:
    cuts = statistics.quantiles(draws, n=40)
    return f"[{cuts[0]:+.3f}, {cuts[-1]:+.3f}]"


def correlation(points: list[tuple[float, float]]) -> float:
    return statistics.correlation([x for x, _ in points], [y for _, y in points])


def report_lag(negotiations: list[Negotiation], seed: int) -> None:
    rng = random.Random(seed)
    print(f"\nThe share in a speaker's next {AROUND} messages, less that in the {AROUND} before")
    drifting = [each for each in negotiations if pooled([each], 0.18)]
    if len(drifting) < 2:
        print("  unmeasured")
        return

    def resampled() -> list[Negotiation]:
        return rng.choices(drifting, k=len(drifting))

    seen = pooled(drifting, 0.18)
    mean = statistics.fmean(seen)
    again = [statistics.fmean(pooled(resampled(), 0.18)) for _ in range(DRAWS)]
    print(f"  at a drift over 0.18: {mean:+.3f} {interval(again)}, {len(seen)} drifts")
    shuffled = [statistics.fmean(pooled(drifting, 0.18, rng)) for _ in range(DRAWS)]
    p = (1 + sum(each <= mean for each in shuffled)) / (1 + DRAWS)
    print(f"  shuffled: {statistics.fmean(shuffled):+.3f} {interval(shuffled)}; p = {p:.3f}")

    # Talk runs from the item to the price, so the share may fall with or without drift.
    def everywhere(each: Negotiation) -> Negotiation:
        return [[(1.0 if drift is None else None, share) for drift, share in one] for one in each]

    calm = [everywhere(each) for each in negotiations]
    calm = [each for each in calm if pooled([each], 0)]
    again = [statistics.fmean(pooled(rng.choices(calm, k=len(calm)), 0)) for _ in range(DRAWS)]
    print(
        f"  at a message with no drift: {statistics.fmean(pooled(calm, 0)):+.3f} {interval(again)}"
    )

    def points(some: list[Negotiation]) -> list[tuple[float, float]]:
        speakers = [one for each in some for one in each]
        sizes = [drift for one in speakers for drift, _ in one[1:-1] if drift is not None]
        return list(zip(sizes, pooled(some, -1), strict=True))

    again = [correlation(points(resampled())) for _ in range(DRAWS)]
    r = correlation(points(drifting))
    print(f"  correlation with the drift's size: {r:+.3f} {interval(again)}")
