#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <utility>

#include "mode13/animation.hpp"

// The suite runs in a scratch folder, with the programs on the PATH. Commands hold only its own
// text.
namespace mode13::bench {

/// The least time of `runs` calls.
double best_seconds(int runs, const std::function<void()>& work);

/// Seconds for the quickest of `runs` runs of a shell command. `before` runs ahead of each,
/// untimed.
double run(const std::string& command, int runs = 1, const std::string& before = "");

/// The least of each of two timings, taken in turn so that a busy spell on the machine slows both.
std::pair<double, double> race(int rounds, const std::function<double()>& first,
                               const std::function<double()>& second);

/// The most memory that a simple command holds.
double peak_megabytes(const std::string& command);

/// Seconds a frame for the library to draw `frames` evenly spaced frames, one after another.
double drawing_seconds(const Animation& animation, int frames, int runs = 3);

/// Of a file, or of the files in a folder.
double bytes_of(const std::filesystem::path& path);

void print_peers();
void print_features();
void print_jobs();

}  // namespace mode13::bench
