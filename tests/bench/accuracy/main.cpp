// Holds each library's answers for the benchmark's pairs against the reference, near the origin and
// a million from it along each axis. It fails if libcollide is ever wrong.
//
//     accuracy RESULTS.tsv
#include <cfloat>
#include <map>
#include <optional>

#include "tests/bench/accuracy/reference.h"
#include "tests/bench/libraries/libraries.h"
#include "tests/bench/libraries/ours.h"
#include "tests/bench/table.h"

namespace {

constexpr uint64_t SEED = 1;
constexpr double OFFSETS[] = {0, 1e6};
constexpr double PROMISED_ERROR = 1e-9; // beside the rounding of the coordinates

using Distances = std::vector<long double>;
using Error = std::optional<double>; // none where a library was not asked

struct Score {
    size_t asked = 0;
    size_t wrong = 0;
    Error depth_error;
    Error gap_error;
};

using Scores = std::map<std::string, Score>;

PairTask shifted_task(const Pairing &pairing, double offset) {
    PairTask task = make_pair_task(PairQuery::collide, pairing, SEED);
    for (Pair &pair : task.pairs) {
        for (col_pose *pose : {&pair.a.pose, &pair.b.pose}) {
            pose->position = pose->position + col_vec{offset, offset, offset};
        }
    }
    return task;
}

// By each library's first method.
std::map<std::string, Answers> ask_all(PairTask task, PairQuery query) {
    task.query = query;
    Entries entries;
    enter_ours(task, entries);
    enter_peers(task, entries);
    std::map<std::string, Answers> answers;
    for (const Entry &entry : entries) {
        if (answers.count(entry.library) == 0) {
            entry.run(answers[entry.library]);
        }
    }
    return answers;
}

void note_error(Error &worst, long double difference) {
    const double size = std::isnan(difference) ? INFINITY : double(std::abs(difference));
    worst = std::max(worst.value_or(0), size);
}

void score_overlaps(const Answers &overlaps, const Distances &truth, Score &score) {
    score.asked += truth.size();
    for (size_t index = 0; index < truth.size(); index++) {
        score.wrong += (overlaps[index] > 0) != (truth[index] < 0);
    }
}

void score_depths(const Answers &depths, const Distances &truth, Score &score) {
    for (size_t index = 0; index < truth.size(); index++) {
        note_error(score.depth_error, depths[index] - std::max(0.0L, -truth[index]));
    }
}

void score_gaps(const Answers &distances, const Distances &truth, Score &score) {
    for (size_t index = 0; index < truth.size(); index++) {
        if (truth[index] >= 0) {
            note_error(score.gap_error, distances[index] - truth[index]);
        }
    }
}

void score_task(const PairTask &task, Scores &scores) {
    const Distances truth = reference_distances(task);
    auto overlaps = ask_all(task, PairQuery::collide);
    for (const auto &[library, depths] : ask_all(task, PairQuery::contact)) {
        score_depths(depths, truth, scores[library]);
        overlaps.emplace(library, depths); // for one that has no quicker test
    }
    for (const auto &[library, answers] : overlaps) {
        score_overlaps(answers, truth, scores[library]);
    }
    score_gaps(our_distances(task), truth, scores[OURS]);
}

bool keeps_the_promise(const Score &score, double offset) {
    const double allowed = PROMISED_ERROR + 4 * DBL_EPSILON * offset;
    return score.wrong == 0 && score.depth_error <= allowed && score.gap_error <= allowed;
}

std::string error_cell(Error error) {
    return error ? cell(*error) : "-";
}

void print(const Table &table) {
    for (const std::vector<std::string> &line : table) {
        for (const std::string &text : line) {
            std::printf("%13s", text.c_str());
        }
        std::putchar('\n');
    }
}

} // namespace

int main(int count, char **arguments) {
    if (count != 2) {
        std::fputs("Usage: accuracy RESULTS.tsv\n", stderr);
        return 2;
    }
    Table table = {{"offset", "library", "pairs", "wrong", "depth_error", "gap_error"}};
    bool exact = true;
    for (double offset : OFFSETS) {
        Scores scores;
        for (const Pairing &pairing : PAIRINGS) {
            score_task(shifted_task(pairing, offset), scores);
        }
        for (const auto &[library, score] : scores) {
            table.push_back({cell(offset), library, std::to_string(score.asked),
                             std::to_string(score.wrong), error_cell(score.depth_error),
                             error_cell(score.gap_error)});
        }
        exact = exact && keeps_the_promise(scores[OURS], offset);
    }
    print(table);
    if (!exact) {
        std::fputs("accuracy: libcollide is further from the reference than it may be\n", stderr);
    }
    return save_table(table, arguments[1]) && exact ? 0 : 1;
}
