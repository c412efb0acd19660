#include "harness/report/escape.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

namespace searchbench::harness {

std::string escape_terminal(std::string_view text) {
  std::string plain(text);
  std::ranges::replace_if(plain, [](unsigned char byte) { return absl::ascii_iscntrl(byte); }, ' ');
  return plain;
}

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char letter : escape_terminal(text)) {
    if (std::string_view("\\`*_[]<>|&#~$@!").find(letter) != std::string_view::npos)
      escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

// A bracket or star would be read as an argument of the line break before it.
std::string escape_latex(std::string_view text) {
  return absl::StrReplaceAll(escape_terminal(text), {{"\\", "\\textbackslash{}"},
                                                     {"{", "\\{"},
                                                     {"}", "\\}"},
                                                     {"$", "\\$"},
                                                     {"&", "\\&"},
                                                     {"#", "\\#"},
                                                     {"_", "\\_"},
                                                     {"%", "\\%"},
                                                     {"^", "\\textasciicircum{}"},
                                                     {"~", "\\textasciitilde{}"},
                                                     {"<", "\\textless{}"},
                                                     {">", "\\textgreater{}"},
                                                     {"|", "\\textbar{}"},
                                                     {"\"", "\\texttt{\\char34}"},
                                                     {"`", "\\textasciigrave{}"},
                                                     {"[", "{[}"},
                                                     {"]", "{]}"},
                                                     {"*", "{*}"},
                                                     {"--", "-{}-{}"}});
}

std::string escape_html(std::string_view text) {
  return absl::StrReplaceAll(
      escape_terminal(text),
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

}  // namespace searchbench::harness
