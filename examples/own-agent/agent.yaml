# tiltyard run examples/refund.yaml --agent examples/own-agent/agent.yaml
name: refund-bot
command: python3 agent.py
manifest: manifest.yaml
