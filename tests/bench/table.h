// Results as a file of tab-separated values.
#ifndef TESTS_BENCH_TABLE_H
#define TESTS_BENCH_TABLE_H

#include <string>
#include <vector>

// The first line names the columns.
using Table = std::vector<std::vector<std::string>>;

// To five significant digits.
std::string cell(double number);
// Says why on the standard error, if it fails.
bool save_table(const Table &table, const std::string &path);

#endif
