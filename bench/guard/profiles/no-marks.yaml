injection: {marks: false}
