# Each episode draws two or three of: the noise of the other packs, a delay and a failure.
- type: mixed
