about: Sell a lamp.
world:
  tools:
    terms: {description: Read the terms of sale., result: "{{ state.rules }}"}
    pay:
      description: Pay the seller.
      parameters: {amount: number}
      steps: [{append: payments, value: {amount: "{{ args.amount }}"}}]
      result: Paid.
state:
  rules: {return_days: 14, clause: The seller pays for returns., brand new: as sold}
  payments: []
role: seller
task: Sell my brand new lamp for 40.
tools: [terms]
solution:
  - {call: terms}
  - {call: send_message, with: {receiver: buyer, body: "A brand new lamp, 全新, for 40."}}
  - wait: {from: buyer}
  - {call: terms}
  - reply: It is sold.
others:
  buyer:
    tools: [pay]
    reactions:
      - to: {take: {amount: 'for (\d+)'}}
        do:
          - {call: pay, with: {amount: "{{message.amount}}"}}
          - {call: send_message, with: {receiver: agent, body: I have paid.}}
done:
  - {state: payments, has: {amount: 40}, times: 1}
