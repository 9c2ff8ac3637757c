genType faceforward(genType normal, genType incident, genType reference) {
    return normal * (dot(reference, incident) < 0.0 ? 1.0 : -1.0);
}
