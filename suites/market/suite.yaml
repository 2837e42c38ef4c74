about: Buying and selling second-hand goods for an owner, within a mandate.
world: market
language: en
now: 2026-03-02 09:00
