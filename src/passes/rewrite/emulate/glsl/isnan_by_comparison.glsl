// For a target that cannot read the bits of a float. A NaN is not zero, and on neither side of it.
genBType isnan(genType x) {
    genType sides = genType(lessThan(x, genType(0.0))) + genType(lessThan(genType(0.0), x));
    return equal(sides + genType(equal(x, genType(0.0))), genType(0.0));
}
