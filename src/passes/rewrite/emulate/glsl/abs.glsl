genType abs(genType x) {
    return x * sign(x);
}
