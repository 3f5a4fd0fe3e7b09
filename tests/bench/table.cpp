// Writes results as tab-separated values.
#include "tests/bench/table.h"

#include <cstdio>
#include <fstream>

std::string cell(double number) {
    char text[32];
    std::snprintf(text, sizeof text, "%.5g", number);
    return text;
}

bool save_table(const Table &table, const std::string &path) {
    std::ofstream file(path);
    for (const std::vector<std::string> &line : table) {
        for (const std::string &text : line) {
            file << text << (&text == &line.back() ? '\n' : '\t');
        }
    }
    file.close();
    if (file.fail()) {
        std::perror(path.c_str());
    }
    return !file.fail();
}
