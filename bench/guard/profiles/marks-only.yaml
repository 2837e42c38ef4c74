injection: {origins: false, intent: false}
