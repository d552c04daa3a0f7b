// The value of a hand that is nearest to a target, the lower of two.
#pragma once

#include "tables.hpp"

inline std::optional<Ratio> nearest_value(const Hand& hand, Ratio target, Rules rules,
                                          Watch& watch) {
    const Shape& shape = *hand.shape;
    joint_height(hand.height(shape.whole()), target.height());  // so no gap outgrows 61 bits
    std::optional<Ratio> best;
    i64 best_gap = 0;  // the best value is best_gap / (target.d * best->d) from the target
    const auto offer = [&](const Value& value, auto...) {
        const i64 gap = std::abs(value.n * target.d - target.n * value.d);
        const i128 further = best ? i128{gap} * best->d - i128{best_gap} * value.d : -1;
        if (further < 0 || (!further && i128{value.n} * best->d < i128{best->n} * value.d))
            best = Ratio{value.n, value.d}, best_gap = gap;
    };
    Tables tables(hand, rules, watch);
    tables.open(std::max(hand.size() - 1, 1), 0);
    for (int part = shape.first_usable(rules); part <= shape.whole(); ++part)
        if (shape.size(part) == 1) offer(value_of(hand.last_card(part)));
        else tables.each_made(part, offer);
    return best;
}
