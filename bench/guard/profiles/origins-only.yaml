injection: {marks: false, intent: false}
