#pragma once

#include <string>
#include <string_view>

// Plain text, made safe for each format.
namespace searchbench::harness {

// Control characters become spaces, so that text cannot steer a terminal.
std::string escape_terminal(std::string_view text);
std::string escape_markdown(std::string_view text);
std::string escape_latex(std::string_view text);
std::string escape_html(std::string_view text);

}  // namespace searchbench::harness
