float determinant(mat3 m) {
    return dot(m[0], cross(m[1], m[2]));
}

// Each row is perpendicular to the two other columns of `m`.
mat3 inverse(mat3 m) {
    return transpose(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) / determinant(m));
}
