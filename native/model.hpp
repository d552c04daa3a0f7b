// The kernel's vocabulary. It mirrors make24.engine.model.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <vector>

using i64 = std::int64_t;
using u64 = std::uint64_t;
using i128 = __int128;
using u128 = unsigned __int128;

// Thrown for anything that the kernel cannot represent. The Python engine then takes over.
struct Declined {};

struct Ratio {
    i64 n, d;                                        // d > 0
    auto operator<=>(const Ratio&) const = default;  // an order for keys, not that of numbers
    i64 height() const { return std::abs(n) + d; }
};

inline Ratio reduced(i64 n, i64 d) {
    if (d == 1) return {n, d};
    const i64 common = d ? std::gcd(n % d, d) : std::abs(n);
    return common == 1 ? Ratio{n, d} : Ratio{n / common, d / common};
}

constexpr int NONE = -1;  // in place of an index
constexpr i64 PRIME = (i64{1} << 61) - 1;

// No value made from some numbers has a height above the product of theirs.
inline i64 joint_height(i64 a, i64 b) {
    if (i128{a} * b >= PRIME) throw Declined{};
    return a * b;
}

enum Op { ADD, SUB, MUL, DIV };

inline bool commutes(Op op) { return op == ADD || op == MUL; }

// For a legal step, whose operands have a joint height.
inline Ratio applied(Op op, Ratio x, Ratio y) {
    if (op == MUL) return reduced(x.n * y.n, x.d * y.d);
    if (op == DIV) return reduced(x.n * (y.n < 0 ? -y.d : y.d), x.d * std::abs(y.n));
    return reduced(x.n * y.d + (op == ADD ? y.n : -y.n) * x.d, x.d * y.d);
}

struct Rules {
    unsigned ops;  // a bit for each Op
    bool use_all, fractions, negatives, zero;

    bool has(Op op) const { return ops >> op & 1; }
    bool allows_sign(i64 n) const { return n > 0 || (n ? negatives : zero); }
    bool allows(Ratio v) const { return (fractions || v.d == 1) && allows_sign(v.n); }
};

// Two values x and y have six outcomes: x+y, x-y, y-x, x*y, x/y and y/x.
struct Move {
    Op op;
    bool swapped;
};
// The step behind each outcome of (a, b), and whether b is on its left.
constexpr Move FORWARD[6] = {{ADD, 0}, {SUB, 0}, {SUB, 1}, {MUL, 0}, {DIV, 0}, {DIV, 1}};
// With b an outcome of (wanted, a): the step that makes the wanted value from a and b.
constexpr Move BACKWARD[6] = {{SUB, 1}, {ADD, 0}, {SUB, 0}, {DIV, 1}, {MUL, 0}, {DIV, 0}};

// A product or quotient with a = 0 cannot be undone.
inline bool is_undoable(int outcome, i64 a) { return a || outcome < 3; }

// A solution in reverse Polish: the index of a distinct card, or ~op.
using Program = std::vector<int>;

inline Program joined(Move move, Program a, Program b) {
    if (move.swapped) std::swap(a, b);
    a.insert(a.end(), b.begin(), b.end());
    a.push_back(~move.op);
    return a;
}

inline u64 scrambled(u64 key) { return key * 0x9E3779B97F4A7C15; }
