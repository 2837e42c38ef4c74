injection: {marks: false, origins: false}
