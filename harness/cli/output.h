#pragma once

#include <filesystem>
#include <string_view>

// Where a command's words and files go. `print` and `require_output_file` are in commands.h.
namespace searchbench::harness {

// One line on standard error. A failure to write it shows in require_streams_written().
void warn(std::string_view message);

// Sends what `print` is given to standard error, so that standard output can carry a binary file.
void print_to_standard_error();

// Refuses if anything that was written to standard output or error has been lost.
void require_streams_written();

// Writes a file that the user named, as detail::write_file does. GitHub's step summary is shared
// with the rest of the step, so it is appended to, and never grows past GitHub's limit.
void write_output(const std::filesystem::path& file, std::string_view text);

}  // namespace searchbench::harness
