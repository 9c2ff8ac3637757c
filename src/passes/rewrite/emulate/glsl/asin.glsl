// The arc cosine of 0 to 1, within 6e-6. The polynomial is a minimax fit that is exact at 0.
genType acute_acos(genType x) {
    return sqrt(1.0 - x) * (1.5707964 + x * (-0.21436654 + x * (0.086021246 + x * (-0.038224119 + x * 0.010044131))));
}

genType acos(genType x) {
    genType angle = acute_acos(abs(x));
    return mix(angle, 3.1415927 - angle, lessThan(x, genType(0.0)));
}

genType asin(genType x) {
    genType angle = 1.5707964 - acute_acos(abs(x));
    return mix(angle, -angle, lessThan(x, genType(0.0)));
}
