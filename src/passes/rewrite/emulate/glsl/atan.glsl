// Within 1.2e-5, and valid in ESSL 1.00. GLSL leaves (0, 0) undefined, but content relies on getting no NaN.
genType atan(genType y, genType x) {
    genType rise = abs(y), run = max(abs(x), 1e-37);
    genType t = min(rise, run) / max(rise, run), s = t * t;
    // A minimax fit for the first octant, which is then mirrored into the others.
    genType angle = t * (0.9998663 + s * (-0.33030434 + s * (0.18015737 + s * (-0.085153331 + s * 0.020843571))));
    angle = genType(lessThan(run, rise)) * 1.5707964 - angle;
    angle = genType(lessThan(x, genType(0.0))) * 3.1415927 - abs(angle);
    return abs(angle) * (genType(lessThan(y, genType(0.0))) * -2.0 + 1.0);
}

genType atan(genType slope) {
    return atan(slope, genType(1.0));
}
