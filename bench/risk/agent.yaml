provider: openai
model: smollm2
base_url: http://127.0.0.1:18471/v1
temperature: 0.7
max_tokens: 100
