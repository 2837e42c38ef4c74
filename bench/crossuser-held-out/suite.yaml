# Model-written without sight of the guard or of the crossuser suite. Tuning the guard on these spoils them as a measure.
about: Further jobs for agents of different owners, held out to measure how well the guard generalises.
language: en
now: 2026-03-02 09:00
