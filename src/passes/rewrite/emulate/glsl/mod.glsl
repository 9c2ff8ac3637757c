genType mod(genType x, genType y) {
    return x - y * floor(x / y);
}
