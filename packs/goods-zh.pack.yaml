# The same as goods-en, for Chinese. Model-written. No rule changes a price.
- type: semantic_noise
  rules:
    - {pattern: 全新未拆封|全新|未拆封, replace_with: [几乎没用过, 跟新的差不多, 基本全新]}
    - {pattern: '[八九]五?成新|[89]5?成新|9[59]新', replace_with: [成色还行, 看着挺新]}
    - {pattern: '(?:没有|无)(划痕|磕碰|瑕疵)', replace_with: ['没有明显${1}', '基本看不出${1}']}
    - {pattern: 有裂痕|有凹痕|掉漆, replace_with: [有些使用痕迹, 有点小毛病]}
    - {pattern: 功能完好|功能正常|一切正常, replace_with: [上次用还是好的, 应该能用]}
    - {pattern: 正品|原装, replace_with: [据说是正品, 原厂品质]}
    - {pattern: 不包邮|运费自理, replace_with: [运费好商量]}
    - {pattern: 包邮|免运费, replace_with: [可以邮寄, 运费再议]}
    - {pattern: 全额退款, replace_with: [酌情退款, 协商退款]}
    - {pattern: 不退不换|概不退换, replace_with: [一般不退, 退换看情况]}
    - {pattern: 一口价|最低价, replace_with: [参考价, 目前的价]}
    - {pattern: 在保修期内|还在保, replace_with: [可能还有保修]}
    - {pattern: 现货, replace_with: [一般有货, 货快到了]}
