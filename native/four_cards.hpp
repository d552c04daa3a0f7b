// Every target in a range at once, for four cards where fractions are allowed.
// So few values are quicker to list by plain recursion than to keep in tables.
#pragma once

#include <array>

#include "parts.hpp"

struct FourCards {
    const Rules rules;
    const i64 low, high;

    static bool suits(Rules rules, size_t size) {
        return size == 4 && rules.fractions && rules.use_all;
    }

    void clear() {}

    void mark(const Hand& hand, char* row) const {
        int part = hand.shape->whole();
        joint_height(hand.height(part), std::max(-low, high));  // rules out overflow
        std::array<Ratio, 4> cards;
        for (Ratio& card : cards) {
            card = hand.last_card(part);
            part = hand.shape->parts[part].without_last;
        }
        mark_results(cards, row);
    }

    void mark_value(Ratio v, char* row) const {
        const bool in_range = u64(v.n - low * v.d) <= u64((high - low) * v.d);
        if (in_range && v.n % v.d == 0) row[v.n / v.d - low] = rules.allows_sign(v.n);
    }

    template <size_t COUNT>
    void mark_results(const std::array<Ratio, COUNT>& values, char* row) const {
        if constexpr (COUNT == 1) mark_value(values[0], row);
        else
            for (size_t j = 1; j < COUNT; ++j)
                for (size_t i = 0; i < j; ++i) {
                    std::array<Ratio, COUNT - 1> next;
                    std::copy_n(values.begin(), COUNT - 1, next.begin());
                    if (j < COUNT - 1) next[j] = values.back();
                    const auto [p, q] = values[i];
                    const auto [r, s] = values[j];
                    const Ratio results[6] = {{p * s + r * q, q * s}, {p * s - r * q, q * s},
                                              {r * q - p * s, q * s}, {p * r, q * s},
                                              {p * s, r * q},         {r * q, p * s}};
#pragma GCC unroll 6
                    for (int k = 0; k < 6; ++k) {
                        const auto [n, d] = results[k];
                        next[i] = d < 0 ? Ratio{-n, -d} : Ratio{n, d};
                        // A last step's sign is tested later, as a branch here is hard to predict.
                        if (d && rules.has(FORWARD[k].op) && (COUNT == 2 || rules.allows(next[i])))
                            mark_results(next, row);
                    }
                }
    }
};
