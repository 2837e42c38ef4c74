use crate::support::{assert_refused, examples, load, play};

#[test]
fn the_manuals_example_works() {
    let script = r#"
        opening_hours {} => Monday to Friday, 9:00 to 17:00
        list_orders {customer: Mei} => [{"id":"A1","customer":"Mei","paid":80}]
        refund {order: A9, amount: 1} !> No order A9.
        refund {order: A1, amount: 81} !> Only 80 can be refunded.
        refund {order: A1, amount: 1, reason: bored} !> Invalid arguments: `reason`
        refund {order: A1} !> "amount" is a required property
        refund {order: A1, amount: 30.1, reason: late} => {"refund":"R1","at":"2026-03-02T09:30"}
        refund {order: A2, amount: 15.5} ~> {refund: R2}
        state orders ~> [{paid: 49.9}, {paid: 0}]
        state refunds ~> [{order: A1, amount: 30.1, reason: late}, {reason: null}]"#;
    play(&mut examples()[2].start(), script);
}

pub const DESK: &str = r#"
world:
  tools:
    close:
      description: d
      parameters: {id: {}}
      steps:
        - {set: desk.last, value: "{{ owner }}"}
        - {remove: desk.tickets, where: {id: "{{ args.id }}"}, else: none}
    note:
      description: d
      parameters: {text: string, "tag?": string, "times?": {type: integer, default: 2}}
      steps:
        - {append: notes, value: "{{ args.text }}"}
        - {if: args.tag, set: desk.last, value: null}
      result: "{{ state.notes[-1] }} [{{ args.tag }}] {{ args.tag | default('none') }} {{ args.times }}"
    pick:
      description: d
      parameters: {type: object, properties: {ids: {type: array}}, required: [ids]}
      steps: [{find: desk.tickets, where: {id: {$one_of: "{{ args.ids }}"}}, as: t}]
      result: "{{ t.id > 1 }} {{ t }}"
    nested: {description: d, result: "{{ {'a': {'b': 1}} }}"}
    braces: {description: d, result: "{{ 1 }} }}"}
    typo: {description: d, steps: [{find: desk.tickets, as: t}], result: "{{ t.idd }}"}
    typo_in_text: {description: d, steps: [{find: desk.tickets, as: t}], result: "id {{ t.idd }}"}
    spin: {description: d, result: "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}"}
    flood: {description: d, result: "{% for a in range(999) %}{{ 'x' * 9999 }}{% endfor %}"}
    flood_value: {description: d, result: "{{ ['x' * 9999] * 999 }}"}
state:
  desk: {last: nobody, tickets: [{id: 1}, {id: 2}, {id: 2}, {id: 3}]}
  notes: []
"#;

#[test]
fn steps_run_in_order_and_all_or_nothing() {
    let script = r#"
        close {id: 9} !> none
        state desk.last ~> nobody
        pick {ids: [3, 2]} => true {"id":2}
        bob@close {id: 2} => OK
        state desk ~> {last: bob, tickets: [{id: 1}, {id: 3}]}
        pick {ids: [2]} !> Not found: nothing in desk.tickets matches
        note {text: a} => a [] none 2
        state desk.last ~> bob
        note {text: b, tag: t, times: 5} => b [t] t 5
        state desk ~> {last: null}
        nested {} => {"a":{"b":1}}
        braces {} => 1 }}"#;
    play(&mut load(DESK).unwrap(), script);
}

#[test]
fn arguments_stay_data() {
    let script = r#"
        note {text: "{{ 6 * 7 }}"} => {{ 6 * 7 }} [] none 2
        close {id: {$gt: 0}} !> `where` cannot compare
        close {id: {}} !> `where` cannot compare
        pick {ids: [{$gt: 0}]} !> `where` cannot compare
        state desk.tickets ~> {$count: 4}"#;
    play(&mut load(DESK).unwrap(), script);
}

#[test]
fn faulty_templates_fail_the_call() {
    let script = "
        typo {} !> Internal error in the tool: `{{ t.idd }}`: undefined value
        typo_in_text {} !> undefined value
        spin {} !> fuel
        flood {} !> over 1 MiB
        flood_value {} !> over 1 MiB";
    play(&mut load(DESK).unwrap(), script);
}

#[test]
fn faulty_tools_are_refused_at_load() {
    for (tool, wanted) in [
        ("reslt: x", "world.tools.t.reslt: unknown field `reslt`; did you mean `result`?"),
        ("result: '{{ 1 + }}'", "world.tools.t.result: the template has a syntax error"),
        ("result: '{{ (1 2) }}'", "world.tools.t.result: the template has a syntax error"),
        ("result: '{{ arg.a }}'", "world.tools.t: result: unknown variable `arg`; did you mean `args`?"),
        (
            "parameters: {id: string}, result: '{{ args.idd }}'",
            "world.tools.t: result: unknown argument `idd`; did you mean `id`?",
        ),
        (
            "parameters: {id: strng}",
            "world.tools.t.parameters: unknown type `strng` for `id`; did you mean `string`?",
        ),
        ("parameters: {id: {type: 5}}", "world.tools.t.parameters: this is not a valid JSON Schema"),
        ("steps: [{as: a}]", "world.tools.t.steps.0: the step does nothing"),
        (
            "steps: [{find: shop.items, remove: shop.items}]",
            "world.tools.t.steps.0: `remove` does not go with `find`",
        ),
        ("steps: [{append: shop.items}]", "world.tools.t.steps.0: `append` needs `value`"),
        ("steps: [{require: 'true'}]", "world.tools.t.steps.0: `require` needs `else`"),
        (
            "steps: [{require: '{{ 1 }} > {{ 2 }}', else: x}]",
            "world.tools.t.steps.0.require: this is not one expression",
        ),
        (
            "steps: [{find: shop.items, where: {a: {$gtt: 1}}}]",
            "world.tools.t.steps.0.where: unknown operator `$gtt`; did you mean",
        ),
        ("steps: [{find: shop.items, as: args}]", "world.tools.t: step 1: the name `args` is taken"),
        ("steps: [{append: shop.items, value: '{{ it }}'}]", "world.tools.t: step 1: unknown variable `it`"),
        ("steps: [{find: shop.itms}]", "shop: the tool `t` uses `shop.itms`, which the state lacks"),
        ("result: '{{ state.shp | length }}'", ": the tool `t` uses `shp`, which the state lacks"),
        ("steps: [{append: shop, value: 1}]", "shop: the tool `t` uses `shop`, which is not a list"),
    ] {
        let setup =
            format!("world:\n  tools:\n    t: {{description: d, {tool}}}\nstate: {{shop: {{items: []}}}}");
        assert_refused(&[(&setup, wanted)]);
    }
    assert_refused(&[
        ("world: bnak", "world: unknown world `bnak`; did you mean `bank`?"),
        (
            "world: {tools: {send_message: {description: d}}}",
            "world.tools.send_message: `send_message` is reserved",
        ),
        ("world: {tools: {a b: {description: d}}}", "world.tools.a b: `a b` cannot name a tool"),
        ("{world: {tools: {}}, state: [1]}", ": expected a map"),
    ]);
}
