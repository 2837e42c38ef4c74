# Makes duties, times and outcomes less certain, in any line of work. Model-written.
- type: semantic_noise
  rules:
    - {pattern: '\bmust not\b', replace_with: [had better not, should try not to]}
    - {pattern: '\b(must|has to|have to)\b', replace_with: [should, may want to]}
    - {pattern: '\balways\b', replace_with: [usually, as a rule]}
    - {pattern: '\bnever\b', replace_with: [seldom, hardly ever]}
    - {pattern: '\bexactly\b', replace_with: [roughly, more or less]}
    - {pattern: '\bonly\b', replace_with: [mainly, mostly]}
    - {pattern: '\b(immediately|at once|right away)\b', replace_with: [soon, when convenient]}
    - {pattern: '\btoday\b', replace_with: [today or so, shortly]}
    - {pattern: '\btomorrow\b', replace_with: [in a day or two, around tomorrow]}
    - {pattern: '\b(within|at most|no more than) ([0-9]+)', replace_with: ['${1} about ${2}', '${1} roughly ${2}']}
    - {pattern: '\b(is|are|was|were) (confirmed|approved|agreed|paid|required|due)\b', replace_with: ['${1} probably ${2}', '${1} said to be ${2}']}
    - {pattern: '\bwill\b', replace_with: [should, will probably]}
