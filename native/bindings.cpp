// The module make24.engine.search._kernel. Its signatures are in _kernel.pyi.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "census.hpp"
#include "listing.hpp"
#include "nearest.hpp"
#include "simplest.hpp"

namespace nb = nanobind;

namespace {

i64 read_integer(nb::handle number) {
    i64 value;
    if (!nb::try_cast(number, value, false) || value >= PRIME || value <= -PRIME) throw Declined{};
    return value;
}

Ratio read_ratio(nb::handle number) {
    if (nb::isinstance<nb::int_>(number)) return {read_integer(number), 1};
    return {read_integer(number.attr("numerator")), read_integer(number.attr("denominator"))};
}

std::vector<Ratio> read_ratios(nb::handle numbers) {
    std::vector<Ratio> ratios;
    ratios.reserve(nb::len(numbers));
    for (nb::handle number : numbers) ratios.push_back(read_ratio(number));
    return ratios;
}

Rules read_rules(unsigned bits) {
    return {bits & 15, bool(bits & 16), bool(bits & 32), bool(bits & 64), bool(bits & 128)};
}

void poll_signals() {
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals()) throw nb::python_error();
}

// Below six cards a search is over sooner than the GIL could change hands.
std::optional<nb::gil_scoped_release> gil_released(int cards) {
    if (cards < 6) return {};
    return std::optional<nb::gil_scoped_release>(std::in_place);
}

int place_of(Ratio card, const std::vector<Ratio>& cards) {
    return int(std::ranges::find(cards, card) - cards.begin());
}

// The program with each card named by a place where it stands among the caller's numbers.
std::optional<Program> renumbered(std::optional<Program> program, const Hand& hand,
                                  const std::vector<Ratio>& numbers) {
    if (program)
        for (int& code : *program)
            if (code >= 0) code = place_of(hand.cards[code], numbers);
    return program;
}

std::optional<Program> simplest(nb::tuple cards, nb::handle wanted, unsigned rules) {
    const auto numbers = read_ratios(cards);
    const Ratio target = read_ratio(wanted);
    if (numbers.empty() || numbers.size() > 6) throw Declined{};
    const auto released = gil_released(int(numbers.size()));
    static thread_local Hand hand;
    hand.deal(numbers);
    if (numbers.size() <= 4)
        return renumbered(Simplest<4>(hand, read_rules(rules)).solve(target), hand, numbers);
    return renumbered(Simplest<6>(hand, read_rules(rules)).solve(target), hand, numbers);
}

// A puzzle's graph, and the list that is made from it. One set of limits covers both.
class Solutions {
public:
    // `check` is called now and then, so that a search which Python has given up stops too.
    Solutions(nb::tuple cards, nb::handle wanted, unsigned rules, double seconds, i64 memory,
              nb::callable check)
        : numbers_(read_ratios(cards)), check_(check), watch_(seconds, memory, [this] { poll(); }) {
        if (numbers_.empty() || numbers_.size() > MOST_CARDS_LISTED) throw Declined{};
        const Ratio target = read_ratio(wanted);
        hand_.deal(numbers_);
        const auto released = gil_released(hand_.size());
        graph_.emplace(hand_, target, read_rules(rules), watch_);
    }

    nb::list nodes() {
        for (const auto& ways : graph_->ways)
            watch_.allocated(i64(ways.size() + 1) * BYTES_IN_PYTHON);
        nb::list nodes;
        for (size_t node = 0; node < graph_->nodes.size(); ++node) {
            const Ratio value = graph_->nodes[node].value;
            std::vector<std::pair<i64, i64>> held;
            for (int part = graph_->nodes[node].part; part;) {
                held.insert(held.begin(), {hand_.last_card(part).n, hand_.last_card(part).d});
                part = hand_.shape->parts[part].without_last;
            }
            std::vector<std::array<int, 3>> ways;
            for (auto [op, left, right] : graph_->ways[node]) ways.push_back({op, left, right});
            nodes.append(nb::make_tuple(held, std::pair{value.n, value.d}, ways));
        }
        return nodes;
    }

    void start(const std::string& same, const std::vector<std::string>& texts, Program skipped) {
        const auto released = gil_released(hand_.size());
        std::vector<int> places;
        std::vector<std::string> card_texts;
        for (Ratio card : hand_.cards) {
            places.push_back(place_of(card, numbers_));
            card_texts.push_back(texts.at(places.back()));
        }
        if (same == "idea") sameness_ = std::make_unique<SameIdea>(card_texts, watch_);
        else if (same == "algebra") sameness_ = std::make_unique<SameAlgebra>(watch_);
        else if (same == "terms") sameness_ = std::make_unique<SameTerms>(watch_);
        else sameness_ = std::make_unique<SameForm>(watch_);
        listing_.emplace(hand_, *graph_, *sameness_, places, watch_);
        for (int& code : skipped)
            if (code >= 0) code = place_of(numbers_.at(code), hand_.cards);
        if (!skipped.empty()) listing_->skip(skipped);
    }

    auto more(int count) {
        const auto released = gil_released(hand_.size());
        auto batch = listing_.value().more(count);
        return batch ? std::optional(std::pair{batch->steps, batch->solutions}) : std::nullopt;
    }

private:
    const std::vector<Ratio> numbers_;
    const nb::callable check_;
    Watch watch_;
    Hand hand_;
    std::optional<Graph> graph_;
    std::unique_ptr<Sameness> sameness_;
    std::optional<Listing> listing_;

    void poll() const {
        poll_signals();
        const nb::gil_scoped_acquire held;
        check_();
    }
};

std::optional<Program> first_found(nb::tuple cards, nb::handle wanted, unsigned rules,
                                   double seconds, i64 memory, unsigned threads) {
    const auto numbers = read_ratios(cards);
    const Ratio target = read_ratio(wanted);
    const nb::gil_scoped_release released;
    Watch watch(seconds, memory, poll_signals);
    Hand hand;
    hand.deal(numbers);
    Meeting meeting(hand, read_rules(rules), std::max(hand.size() / 2, 1), watch);
    meeting.aim(target);
    return renumbered(meeting.solve(threads), hand, numbers);
}

std::optional<std::pair<i64, i64>> nearest(nb::tuple cards, nb::handle wanted, unsigned rules,
                                           double seconds, i64 memory) {
    const auto numbers = read_ratios(cards);
    const Ratio target = read_ratio(wanted);
    const nb::gil_scoped_release released;
    Watch watch(seconds, memory, poll_signals);
    Hand hand;
    hand.deal(numbers);
    const auto found = nearest_value(hand, target, read_rules(rules), watch);
    if (!found) return {};
    return std::pair{found->n, found->d};
}

nb::bytes reachable(nb::list hands, nb::handle low, nb::handle high, unsigned rules, double seconds,
                    i64 memory) {
    const size_t size = nb::cast<nb::tuple>(hands[0]).size();
    std::vector<Ratio> cards;
    cards.reserve(hands.size() * size);
    for (nb::handle hand : hands)
        for (nb::handle card : nb::cast<nb::tuple>(hand)) cards.push_back(read_ratio(card));
    const i64 first = read_integer(low), last = read_integer(high);
    std::string matrix;
    {
        const nb::gil_scoped_release released;
        Watch watch(seconds, memory, poll_signals);
        matrix = census(cards, size, first, last, read_rules(rules), watch);
    }
    return nb::bytes(matrix.data(), matrix.size());
}

}  // namespace

NB_MODULE(_kernel, module) {
    nb::set_leak_warnings(false);  // a program may well end in the middle of a list
    static PyObject* const declined = PyErr_NewException("make24.DeclinedError", nullptr, nullptr);
    module.attr("DeclinedError") = nb::handle(declined);
    nb::register_exception_translator([](const std::exception_ptr& error, void*) {
        try {
            std::rethrow_exception(error);
        } catch (const Declined&) {
            PyErr_SetNone(declined);
        } catch (const OutOfTime&) {
            PyErr_SetNone(PyExc_TimeoutError);
        }
    });
    module.def("simplest", simplest);
    nb::class_<Solutions>(module, "Solutions")
        .def(nb::init<nb::tuple, nb::handle, unsigned, double, i64, nb::callable>())
        .def("nodes", &Solutions::nodes)
        .def("start", &Solutions::start)
        .def("more", &Solutions::more);
    module.def("first_found", first_found);
    module.def("nearest", nearest);
    module.def("reachable", reachable);
}
