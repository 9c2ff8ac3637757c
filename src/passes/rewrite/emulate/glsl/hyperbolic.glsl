genType sinh(genType x) {
    genType power = x * 1.442695;
    return (exp2(power) - exp2(-power)) * 0.5;
}

genType cosh(genType x) {
    genType power = x * 1.442695;
    return (exp2(power) + exp2(-power)) * 0.5;
}

// The result is 1 long before the exponential would overflow.
genType tanh(genType x) {
    genType growth = exp2(min(x, 15.0) * 2.88539);
    return (growth - 1.0) / (growth + 1.0);
}
