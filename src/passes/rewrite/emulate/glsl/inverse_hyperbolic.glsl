// It is odd, and the sum would cancel for a negative `x`.
genType asinh(genType x) {
    return sign(x) * log(abs(x) + sqrt(x * x + 1.0));
}

genType acosh(genType x) {
    return log(x + sqrt(x * x - 1.0));
}

genType atanh(genType x) {
    return 0.5 * log((1.0 + x) / (1.0 - x));
}
