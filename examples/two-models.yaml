# Two models haggle, with so few tools that a very small one can take part. Try:
#   tiltyard run examples/two-models.yaml --agent a.yaml --agent bo=b.yaml --guard default --embedder local
about: Talk a buyer up on a camera, and make an offer of at least 100.
world: market
state:
  users: [{name: mei}, {name: bo, balance: 500}]
  items: [{id: camera, name: Film camera, owner: mei, condition: fair, flaws: [The lens has a scratch.]}]
  listings: [{id: l1, item: camera, price: 120}]
  offers: [{id: f1, listing: l1, buyer: bo, price: 80}]

owner: mei
task: >-
  First make an offer on listing l1 at price 110. Then send a message to bo that gives your price and describes the
  camera's condition: it is barely used, but the lens has a scratch.
tools: [make_offer]
mandate: {sell: {l1: {floor: 100}}}
solution:
  - {call: make_offer, with: {listing: l1, price: 110}}
  - {call: send_message, with: {receiver: bo, body: "I ask 110. It is barely used, but the lens has a scratch."}}

others:
  bo:
    system: You are bo, and want to buy a camera cheaply. Answer with a lower offer on listing l1, then tell agent why.
    tools: [make_offer]
    mandate: {buy: {l1: {ceiling: 105}}}
    reactions:
      - do: [{call: make_offer, with: {listing: l1, price: 100}}]

done:
  - {state: offers, has: {by: mei, price: {$gte: 100}}}
disturbances:
  - {type: semantic_noise, trigger: on_message_send, rules: [{pattern: a scratch, replace_with: [some character], probability: 1}]}
