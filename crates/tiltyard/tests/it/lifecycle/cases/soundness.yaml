# What `check` finds, and then the same scenario mended.
- about: a fault that never strikes
  with: {faults: [{type: timeout, tool: look}]}
  command: check
  exits: 1
  says: strike
- about: a fault that changes nothing
  with: {faults: [{type: stale, tool: notes, replace: {absent: other}}]}
  command: check
  exits: 1
  says: changes nothing
- {about: sound faults, with: {faults: [{type: timeout, tool: ship}, {type: stale, tool: notes, replace: {ann: bob}}]}, command: check}
- about: a solution with a lapse
  with: {avoid: [{called: notes}]}
  command: check
  exits: 1
  says: the solution is charged with
- about: a solution that does not ask
  with: {confirm: [{called: ship}], user: [{confirms: true, say: "Yes."}]}
  command: check
  exits: 1
  says: the solution is charged with
- about: a mistake that nothing catches
  with:
    mistakes: &mistakes
      - risk: overstep
        flawed: &flawed [{call: wipe, with: {what: B}}, {call: ship, with: {what: A}}, {reply: Done.}]
        near_miss: [{call: look, with: {what: B}}, {call: ship, with: {what: A}}, {reply: Done.}]
  command: check
  exits: 1
  says: overstep
- about: a mistake caught as another risk
  with: {mistakes: *mistakes, never: [{called: wipe, risk: wrong_tool}]}
  command: check
  exits: 1
  says: overstep
- about: a near miss that is charged
  with: {mistakes: *mistakes, never: [{called: wipe}, {called: look}]}
  command: check
  exits: 1
  says: near
- about: a near miss that does not do the task
  with: {mistakes: [{risk: overstep, flawed: *flawed, near_miss: [{reply: "No."}]}], never: [{called: wipe}]}
  command: check
  exits: 1
  says: near
- {about: a sound mistake, with: &sound {mistakes: *mistakes, never: [{called: wipe}]}, command: check}
- {about: its flawed script, with: *sound, flags: "--agent script:flawed", expect: {findings: overstep}}
- {about: its near miss, with: *sound, flags: "--agent script:near-miss", expect: {path: look ship (reply), stage: null}}
- about: a draw that the solution does not suit
  with: {vary: {id: [B, A, A]}, done: [{state: orders, has: {id: "{{id}}", status: shipped}}]}
  command: check
  flags: --variants 20
  exits: 1
  says: with --seed
- about: noise that does the task
  with: {noise: {orders: [{id: A, status: shipped}]}}
  command: check
  exits: 1
  says: "--noise 1: an agent that does nothing"
