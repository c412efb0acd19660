#include "searchbench/domains/cube/reader.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <set>

#include "searchbench/domains/common/instance_rows.h"

namespace searchbench::cube {
namespace {

bool is_all_letters(const std::string& word) {
  return std::ranges::all_of(
      word, [](char mark) { return absl::ascii_isalpha(static_cast<unsigned char>(mark)); });
}

// An addition to a message, if some colour does not fill just one face.
std::string wrong_counts(Kind kind, const std::string& facelets, const std::string& colours) {
  std::vector<std::string> counts;
  for (const char colour : colours) {
    if (const auto count = std::ranges::count(facelets, colour);
        count != 1L * kind.side * kind.side)
      counts.push_back(fmt::format("{} of {}", count, colour));
  }
  if (counts.empty()) return "";
  return fmt::format("; each colour needs {} facelets, but there are {}", kind.side * kind.side,
                     absl::StrJoin(counts, " and "));
}

// On cube(3) any six letters will do, since the centres say which face each stands for.
std::string in_face_letters(Kind kind, std::string facelets) {
  absl::AsciiStrToUpper(&facelets);
  std::string centres(kFaces);
  for (std::size_t face = 0; kind.side == 3 && face < centres.size(); ++face)
    centres[face] = facelets[(face * 9) + 4];
  if (std::set(centres.begin(), centres.end()).size() < centres.size())
    refuse("the centres are {}, and must all differ", centres);
  const std::string miscounted = wrong_counts(kind, facelets, centres);
  for (std::size_t index = 0; index < facelets.size(); ++index) {
    const std::size_t face = centres.find(facelets[index]);
    if (face == std::string::npos)
      refuse("the facelet {} is none of the faces {} (facelet {})", facelets[index], centres,
             index + 1);
    facelets[index] = kFaces[face];
  }
  try {
    pieces_in(kind, facelets);
  } catch (const InputError& error) {
    refuse("{}{}", error.what(), miscounted);
  }
  return facelets;
}

[[noreturn]] void refuse_turn(Kind kind, const std::string& word, std::size_t turns_before = 0) {
  const std::string place = turns_before > 0 ? fmt::format(" (at turn {})", turns_before + 1) : "";
  if (word.size() > 12 && is_all_letters(word))
    refuse("{} facelets, but {} has {}", word.size(), kind.spec(), kind.facelets());
  if (lower(word) == "end")
    refuse("a .scr file of blocks is read by puzzle(FILE), and not by cube");
  if (turns_in(absl::AsciiStrToUpper(word)))
    refuse("{} has a small letter, which often means a wide turn; write faces as capitals{}",
           quote(word), place);
  refuse("{} is not a turn of U, R, F, D, L or B, such as R, U2 or F'{}", quote(word), place);
}

std::string take_cube(Kind kind, Fields& words) {
  const auto is_end = [](const std::string& word) { return word == "=" || to_number(word); };
  const Fields own = words.first(std::ranges::find_if(words, is_end) - words.begin());
  if (own.empty()) refuse_turn(kind, words.empty() ? "" : words.front());
  words = words.subspan(own.size());
  // A scramble has spaces between its turns, and facelets at most between rows.
  const std::string joined = absl::StrJoin(own, "");
  if (joined.size() == kind.facelets() && is_all_letters(joined) && own.front().size() > 1)
    return in_face_letters(kind, joined);
  std::vector<std::string> names;
  for (const std::string& word : own) {
    const auto turns = turns_in(word);
    // A long word of letters alone is more likely facelets with one missing than a scramble.
    if (!turns || (word.size() > 12 && is_all_letters(word))) refuse_turn(kind, word, names.size());
    for (const Turn turn : *turns) names.push_back(turn.text());
  }
  return absl::StrJoin(names, " ");
}

}  // namespace

Descriptor descriptor() {
  return {
      "cube",
      "Rubik's cube, or the 2x2x2. An instance is a scramble, as in \"R U2 F'\", or the facelets "
      "in Kociemba's order.",
      "Korf 1997",
      {Option::integer("side", "2 or 3, as in cube(3)", {.default_value = 3, .min = 2, .max = 3})
           .positional(),
       Option::choice("metric",
                      "a half turn costs 1 in the half metric, and 2 in the quarter metric",
                      {"half", "quarter"})},
      "uint8, the colour of each of the 54 or 24 facelets in Kociemba's order, as 0 to 5 for U, R, "
      "F, D, L and B. On cube(2), the corner at DBL is solved."};
}

Kind kind_of(const Options& options) {
  return {options.integer("side"), options.text("metric") == "quarter"};
}

std::optional<std::vector<Turn>> turns_in(std::string_view text) {
  std::vector<Turn> turns;
  char previous = ' ';
  for (const char mark : absl::StrReplaceAll(std::string(text), {{"’", "'"}, {"′", "'"}})) {
    const bool follows_face = kFaces.find(previous) != std::string_view::npos;
    if (const std::size_t face = kFaces.find(mark); face != std::string_view::npos) {
      turns.push_back({static_cast<int>(face)});
    } else if (mark >= '1' && mark <= '3' && follows_face) {
      turns.back().quarters = mark - '0';
    } else if ((mark == '\'' || mark == '-') && (follows_face || previous == '2')) {
      turns.back().quarters = 4 - turns.back().quarters;
    } else if (mark != ' ' && mark != ',') {
      return std::nullopt;
    }
    previous = mark;
  }
  return turns;
}

bool is_facelets(Kind kind, const std::string& start) {
  return start.size() == kind.facelets() && is_all_letters(start);
}

std::string canonical(Kind kind, const std::string& typed) {
  const std::vector<std::string> words = split_fields(typed);
  Fields rest = words;
  std::string start = take_cube(kind, rest);
  if (!rest.empty()) refuse_turn(kind, rest.front());
  return start;
}

std::vector<Instance> read_cubes(const Source& source, Kind kind,
                                 std::vector<std::string>& remarks) {
  const auto is_word = [&](const std::string& word) {
    const bool is_face = word.size() * kFaces.size() == kind.facelets() && is_all_letters(word) &&
                         std::set(word.begin(), word.end()).size() <= kFaces.size();
    return turns_in(absl::AsciiStrToUpper(word)) || is_facelets(kind, word) || is_face;
  };
  std::vector<Instance> cubes = detail::read_word_rows(
      source, {{"scramble", "facelets", "cube", "state", "position", "instance"},
               is_word,
               [&](Fields& words) { return take_cube(kind, words); }});
  if (const auto stated = detail::stated_spec(source, descriptor()))
    remarks =
        detail::drop_foreign_answers(source, kind_of(stated->options).spec(), kind.spec(), cubes);
  return cubes;
}

}  // namespace searchbench::cube
