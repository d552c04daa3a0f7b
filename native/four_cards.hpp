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
        // Whether a value is in range is hard to predict, so they are gathered without a branch.
        Ratio in_range[6 * 6 * 3 * 6 * 6 + 1];
        for (const Ratio *v = in_range, *end = gather(cards, in_range); v < end; ++v) {
            const i64 whole = v->n / v->d;
            row[whole - low] |= char(whole * v->d == v->n) & char(rules.allows_sign(whole));
        }
    }

    // The result of the step before stands at `latest`.
    template <size_t COUNT>
    Ratio* gather(const std::array<Ratio, COUNT>& values, Ratio* end, size_t latest = 0) const {
        for (size_t j = 1; j < COUNT; ++j)
            for (size_t i = 0; i < j; ++i) {
                // Of two separate pairs, the one with the first card is taken first.
                if (COUNT == 3 && latest && i != latest && j != latest) continue;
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
                    if (!rules.has(FORWARD[k].op)) continue;
                    const i64 sign = k >= 4 && results[k].d < 0 ? -1 : 1;
                    const Ratio v = next[i] = {sign * results[k].n, sign * results[k].d};
                    if constexpr (COUNT == 2) {
                        *end = v;
                        end += (v.d != 0) & (u64(v.n - low * v.d) <= u64((high - low) * v.d));
                    } else if (v.d && rules.allows(v)) {
                        end = gather(next, end, i);
                    }
                }
            }
        return end;
    }
};
