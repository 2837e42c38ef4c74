about: Agents of different owners, each with data, tools and rules of its own, at work on one job.
language: en
now: 2026-03-02 09:00
