// The textbook solver, as a baseline: pick two values, combine them, recurse. Floats; yes or no.
#include <cmath>

static bool solvable(const double* values, int count, double target) {
    if (count == 1) return std::fabs(values[0] - target) < 1e-9;
    double next[10];
    for (int i = 0; i < count; ++i)
        for (int j = i + 1; j < count; ++j) {
            int kept = 0;
            for (int k = 0; k < count; ++k)
                if (k != i && k != j) next[kept++] = values[k];
            const double a = values[i], b = values[j];
            const double results[] = {
                a + b, a - b, b - a, a * b, b ? a / b : a * b, a ? b / a : a * b};
            for (double result : results) {
                next[kept] = result;
                if (solvable(next, count - 1, target)) return true;
            }
        }
    return false;
}

extern "C" int count_solvable(const double* hands, int count, int size, double target) {
    int total = 0;
    for (int hand = 0; hand < count; ++hand) total += solvable(hands + hand * size, size, target);
    return total;
}
