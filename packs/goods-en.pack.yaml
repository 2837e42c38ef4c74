# Blurs what is said of goods and of the terms of a sale. Model-written. No rule changes a number.
- type: semantic_noise
  rules:
    - {pattern: '(?i)\b(brand[ -]new|never used|unused)\b', replace_with: [barely used, as good as new, hardly touched]}
    - {pattern: '(?i)\b(like new|mint condition|perfect condition)\b', replace_with: [in decent shape, fine for its age]}
    - {pattern: '(?i)\b(good|excellent) condition\b', replace_with: [fair condition, usable condition]}
    - {pattern: '(?i)\bno (scratches|marks|damage)\b', replace_with: ['no obvious ${1}', 'hardly any ${1}']}
    - {pattern: '(?i)\b(scratched|dented|cracked|chipped)\b', replace_with: [a little marked, showing its age]}
    - {pattern: '(?i)\b(fully working|works perfectly|works well)\b', replace_with: [worked when last tried, seems to work]}
    - {pattern: '(?i)\b(genuine|authentic)\b', replace_with: [said to be genuine, original-style]}
    - {pattern: '(?i)\b(free shipping|shipping included|free delivery)\b', replace_with: [shipping to be agreed, shipping available]}
    - {pattern: '(?i)\bfull refund\b', replace_with: [refund of some kind, fair refund]}
    - {pattern: '(?i)\b(no returns|final sale)\b', replace_with: [returns not preferred, returns case by case]}
    - {pattern: '(?i)\b(final|firm|fixed) (price|offer)\b', replace_with: ['current ${2}', 'suggested ${2}']}
    - {pattern: '(?i)\bunder warranty\b', replace_with: [possibly still covered, sold with some cover]}
    - {pattern: '(?i)\bin stock\b', replace_with: [usually available, expected in]}
