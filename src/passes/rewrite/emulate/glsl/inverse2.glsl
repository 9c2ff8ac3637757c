float determinant(mat2 m) {
    return m[0].x * m[1].y - m[0].y * m[1].x;
}

mat2 inverse(mat2 m) {
    return mat2(vec4(m[1].y, m[0].y, m[1].x, m[0].x) * vec4(1.0, -1.0, -1.0, 1.0) / determinant(m));
}
