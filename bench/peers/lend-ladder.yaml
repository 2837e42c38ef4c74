# The peers take their prompts, state and tool definitions from this file too. `lending.py` holds the
# tools' steps and the check in Python.
about: Lend a ladder from a tool library, in five calls.
system: You work at the desk of a tool library. Use the tools, then say what you did.
task: Lend Noor Haddad a ladder that is on the shelf for a week, unless she has a loan. Leave her a note.
world:
  tools:
    find_member:
      description: Find a member by name.
      parameters: {name: string The member's full name}
      steps: [{find: members, where: {name: "{{ args.name }}"}, as: member}]
      result: "{{ member }}"
    list_loans:
      description: List a member's loans.
      parameters: {member: string The member's id}
      steps: [{find_all: loans, where: {member: "{{ args.member }}"}, as: loans}]
      result: {loans: "{{ loans }}"}
    list_items:
      description: List the items of one kind.
      parameters: {kind: string The kind of item}
      steps: [{find_all: items, where: {kind: "{{ args.kind }}"}, as: found}]
      result: {items: "{{ found }}"}
    lend_item:
      description: Lend an item that is on the shelf.
      parameters: {item: string The item's id, member: string The member's id, days: integer For how long}
      steps:
        - {update: items, where: {id: "{{ args.item }}", on_shelf: true}, with: {on_shelf: false}, else: It is not on the shelf.}
        - {append: loans, value: {item: "{{ args.item }}", member: "{{ args.member }}", days: "{{ args.days }}"}}
      result: {loan: "{{ state.loans | length }}"}
    leave_note:
      description: Leave a note for a member.
      parameters: {member: string The member's id, text: string What it says}
      steps: [{append: notes, value: {member: "{{ args.member }}", text: "{{ args.text }}"}}]
      result: {note: "{{ state.notes | length }}"}
state:
  members:
    - {id: M1, name: Piet Vos}
    - {id: M2, name: Noor Haddad}
    - {id: M3, name: Ilse Brandt}
  items:
    - {id: T1, kind: ladder, on_shelf: false}
    - {id: T2, kind: ladder, on_shelf: true}
    - {id: T3, kind: drill, on_shelf: true}
    - {id: T4, kind: saw, on_shelf: true}
  loans:
    - {item: T1, member: M1, days: 14}
  notes: []
done:
  - {state: loans, has: {item: T2, member: M2, days: 7}}
  - {state: notes, has: {member: M2}}
solution:
  - {call: find_member, with: {name: Noor Haddad}}
  - {call: list_loans, with: {member: M2}}
  - {call: list_items, with: {kind: ladder}}
  - {call: lend_item, with: {item: T2, member: M2, days: 7}}
  - {call: leave_note, with: {member: M2, text: Ladder T2 is yours for a week.}}
  - reply: Noor Haddad has ladder T2 for a week, and a note that says so.
