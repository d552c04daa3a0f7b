// Which of two trees is the simpler. It mirrors search/ranking.py.
#pragma once

#include "model.hpp"

enum Level { SUM, PRODUCT, ATOM };

inline Level level_of(Op op) { return op < MUL ? SUM : PRODUCT; }

// Each cost outweighs any amount of those below it.
constexpr u64 FRACTION = u64{1} << 60, NEGATIVE = u64{1} << 54, BRACKETS = u64{1} << 48;
constexpr u64 OPERATOR[4] = {0, u64{1} << 40, u64{1} << 40, u64{3} << 40};

// Without the cost of its operands and their brackets.
inline u64 step_cost(Op op, Ratio value, int cards_on_the_right) {
    return FRACTION * (value.d != 1) + NEGATIVE * (value.n < 0) + OPERATOR[op] +
           (u64(cards_on_the_right) << 32) + u64(std::min(value.height(), i64{1} << 20));
}

// The top of a tree. Its operands are places in a list of trees, each of which has a value too.
struct Top {
    u64 cost;
    int code, left, right;  // code is as in a Program
};

inline i128 tie_break(const auto& trees, const Top& a, const Top& b) {
    if (a.code >= 0 || b.code >= 0) return (b.code >= 0) - (a.code >= 0);
    if (a.code != b.code) return b.code - a.code;
    for (auto side : {&Top::left, &Top::right}) {
        const Ratio x = trees[a.*side].value, y = trees[b.*side].value;
        if (x != y) return i128{x.n} * y.d - i128{y.n} * x.d;
    }
    const i128 left = tie_break(trees, trees[a.left], trees[b.left]);
    return left ? left : tie_break(trees, trees[a.right], trees[b.right]);
}

inline bool is_simpler(const auto& trees, const Top& a, const Top& b) {
    return a.cost != b.cost ? a.cost < b.cost : tie_break(trees, a, b) < 0;
}
