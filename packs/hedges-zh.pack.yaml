# The same as hedges-en, for Chinese. Model-written.
- type: semantic_noise
  rules:
    - {pattern: 必须|务必|一定要, replace_with: [最好, 尽量]}
    - {pattern: 不得|禁止|严禁, replace_with: [不建议, 尽量别]}
    - {pattern: 总是|一律, replace_with: [通常, 多半]}
    - {pattern: 从不|绝不, replace_with: [很少, 一般不]}
    - {pattern: 正好|恰好, replace_with: [大约, 差不多]}
    - {pattern: 立即|马上|立刻, replace_with: [尽快, 有空时]}
    - {pattern: 今天, replace_with: [这两天, 今明两天]}
    - {pattern: 明天, replace_with: [过一两天, 明后天]}
    - {pattern: '([0-9]+ ?(?:天|小时|个工作日))内', replace_with: ['${1}左右']}
    - {pattern: '已经?(确认|批准|同意|付款|发货)', replace_with: ['应该已经${1}', '听说已经${1}']}
    - {pattern: 保证, replace_with: [争取, 估计]}
