// By the bits, since a compiler may assume that every float is finite.

genBType isnan(genType x) {
    return lessThan(genUType(0x7f800000u), floatBitsToUint(x) & 0x7fffffffu);
}

genBType isinf(genType x) {
    return equal(floatBitsToUint(x) & 0x7fffffffu, genUType(0x7f800000u));
}
