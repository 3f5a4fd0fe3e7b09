// The speed benchmark's command line and report.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <getopt.h>

#include "tests/bench/table.h"
#include "tests/bench/timing/measure.h"

namespace {

constexpr const char *USAGE =
    "Usage: speed [OPTION]... [WORD]...\n"
    "Times the rows whose name holds one of the words, or all of them.\n\n"
    "  --rounds N     take the best of N rounds (7)\n"
    "  --seed N       draw another workload (1)\n"
    "  --alone        run only libcollide and save nothing, as for a profile:\n"
    "                 perf record speed --alone --rounds 500 contact/box-box\n"
    "  --results DIR  save bench.tsv and, with every method, bench-methods.tsv there\n";

struct Options {
    unsigned long rounds = 7;
    unsigned long seed = 1;
    bool alone = false;
    std::string results;
    std::vector<std::string> words;
};

struct Report {
    Table ratios = {{"row", "ours", "peer", "theirs", "ratio"}};
    Table methods = {{"row", "library", "method", "figure", "differing", "counts"}};
    bool agreed = true;
};

unsigned long positive_number(const char *text) {
    char *end = nullptr;
    const long number = std::strtol(text, &end, 10);
    if (number <= 0 || *end != '\0') {
        std::fprintf(stderr, "speed: '%s' is not a whole number above 0\n", text);
        std::exit(2);
    }
    return static_cast<unsigned long>(number);
}

Options read_options(int count, char **arguments) {
    const option flags[] = {
        {"rounds", required_argument, nullptr, 'n'}, {"seed", required_argument, nullptr, 's'},
        {"alone", no_argument, nullptr, 'a'},        {"results", required_argument, nullptr, 'r'},
        {"help", no_argument, nullptr, 'h'},         {}};
    Options options;
    for (int flag = 0; (flag = getopt_long(count, arguments, "", flags, nullptr)) != -1;) {
        if (flag == 'n') {
            options.rounds = positive_number(optarg);
        } else if (flag == 's') {
            options.seed = positive_number(optarg);
        } else if (flag == 'a') {
            options.alone = true;
        } else if (flag == 'r') {
            options.results = optarg;
        } else {
            std::fputs(USAGE, flag == 'h' ? stdout : stderr);
            std::exit(flag == 'h' ? 0 : 2);
        }
    }
    options.words.assign(arguments + optind, arguments + count);
    return options;
}

std::vector<Row> chosen_rows(const Options &options) {
    std::vector<Row> chosen;
    for (const Row &row : make_rows(options.seed)) {
        const auto names_it = [&](const std::string &word) {
            return row.name.find(word) != std::string::npos;
        };
        if (options.words.empty() ||
            std::any_of(options.words.begin(), options.words.end(), names_it)) {
            chosen.push_back(row);
        }
    }
    return chosen;
}

// The fastest method of the row's peer, if it ran.
const Result *best_of_peer(const Row &row, const std::vector<Result> &results) {
    const Result *best = nullptr;
    for (const Result &result : results) {
        if (result.library == row.peer && !result.for_information &&
            (best == nullptr || result.figure < best->figure)) {
            best = &result;
        }
    }
    return best;
}

void report_row(const Row &row, const std::vector<Result> &results, Report &report) {
    const Result &ours = results[0];
    const Result *peer = best_of_peer(row, results);
    for (const Result &result : results) {
        std::printf("%-25s %-10s %-24s %12.1f %7.2f%c %6.2f%%%s\n",
                    &result == &ours ? row.name.c_str() : "", result.library.c_str(),
                    result.method.c_str(), result.figure, result.figure / ours.figure,
                    &result == peer ? '*' : ' ', 100 * result.differing,
                    result.agrees ? "" : "  TOO MANY");
        report.agreed = report.agreed && result.agrees;
        report.methods.push_back({row.name, result.library, result.method, cell(result.figure),
                                  cell(result.differing), result.for_information ? "no" : "yes"});
    }
    std::fflush(stdout);
    if (peer != nullptr) {
        report.ratios.push_back({row.name, cell(ours.figure), row.peer, cell(peer->figure),
                                 cell(peer->figure / ours.figure)});
    }
}

bool save(const Report &report, const std::string &folder) {
    return save_table(report.ratios, folder + "/bench.tsv") &&
           save_table(report.methods, folder + "/bench-methods.tsv");
}

} // namespace

int main(int count, char **arguments) {
    const Options options = read_options(count, arguments);
    const std::vector<Row> rows = chosen_rows(options);
    if (rows.empty()) {
        std::fputs("speed: no row has such a name; try 'sweep', 'box-box' or 'level'\n", stderr);
        return 2;
    }
    std::printf("%-25s %-10s %-24s %12s %7s  %7s\n", "row", "library", "method", "ns or bytes",
                "ratio", "differ");
    Report report;
    for (const Row &row : rows) {
        report_row(row, measure(row, !options.alone, options.rounds), report);
    }
    if (!options.alone && !options.results.empty() && !save(report, options.results)) {
        return 1;
    }
    if (!report.agreed) {
        std::fputs("speed: too many answers differ in the rows marked above\n", stderr);
    }
    return report.agreed ? 0 : 1;
}
