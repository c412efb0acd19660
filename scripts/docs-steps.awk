# Turns a Markdown page into calls of the shell functions in scripts/check-docs, which describes
# the marks. With -v only=anchors, prints the anchors of its headings instead.

function quoted(text) {
  gsub(/'/, "'\"'\"'", text)
  return "'" text "'"
}

function step(name, line, arguments) {
  if (only == "") print "page_" name, line, arguments
}

function complain(line, message) { step("fail", line, quoted(message)) }

# The reason that a mark gives for skipping this text, if any.
function skip_reason(text,    part) {
  for (part in reasons) {
    if (part != "" && !index(text, part)) continue
    used[part] = 1
    return reasons[part]
  }
  return ""
}

function drop_marks(    part) {
  for (part in reasons) if (!(part in used)) complain(NR, "a skip mark above applies to nothing")
  split("", reasons)
  split("", used)
}

function end_command(    reason, code) {
  if (command == "") return
  reason = skip_reason(command)
  code = match(command, /# exits with [0-9]+$/) ? substr(command, RSTART + 13) : 0
  if (reason != "") step("skip", command_line, quoted(command) " " quoted(reason))
  else step("run", command_line, quoted(command) " " code (language == "console" ? " " quoted(text) : ""))
  command = text = ""
}

function open_block() {
  in_block = 1
  block_line = NR
  language = substr($1, 4)
  file = $2 ~ /^file=/ ? substr($2, 6) : ""
  has_commands = file == "" && (language == "sh" || language == "console")
  if (file == "" && language ~ /^(bash|shell|zsh|)$/) complain(NR, "call this block sh, console or text")
}

function close_block(    reason) {
  if (has_commands) end_command()
  else if ((reason = skip_reason(text)) != "") step("skip", block_line, quoted("a block of " language) " " quoted(reason))
  else if (file != "") step("write", block_line, quoted(file) " " quoted(text))
  in_block = 0
  text = ""
  drop_marks()
}

function read_in_block() {
  if (has_commands && command ~ /\\$/) {
    command = command "\n" $0
  } else if (has_commands && (language == "sh" ? $0 !~ /^(#|$)/ : $0 ~ /^\$ /)) {
    end_command()
    command = language == "sh" ? $0 : substr($0, 3)
    command_line = NR
  } else {
    if (language == "console" && command == "") complain(NR, "this output has no command")
    text = text $0 "\n"
  }
}

# As GitHub makes it.
function anchor(heading) {
  sub(/^#+ +/, "", heading)
  heading = tolower(heading)
  gsub(/[^a-z0-9 _-]/, "", heading)
  gsub(/ /, "-", heading)
  return heading (seen[heading]++ ? "-" (seen[heading] - 1) : "")
}

function links(line,    target) {
  gsub(/`[^`]*`/, "", line)
  while (match(line, /\]\([^)]+\)/)) {
    target = substr(line, RSTART + 2, RLENGTH - 3)
    line = substr(line, RSTART + RLENGTH)
    if (target !~ /^[a-z]+:/) step("link", NR, quoted(target))
  }
}

# A block in a list is indented.
!in_block { indent = match($0, /^ +```/) ? RLENGTH - 3 : 0 }
{ $0 = substr($0, indent + 1) }

/^```/ { if (in_block) close_block(); else open_block(); next }
in_block { read_in_block(); next }
/^<!-- skip[^:]*: .+ -->$/ {
  colon = index($0, ":")
  reasons[colon > 11 ? substr($0, 11, colon - 11) : ""] = substr($0, colon + 2, length($0) - colon - 5)
  next
}
/^#+ / && only == "anchors" { print anchor($0) }
{ drop_marks(); links($0) }

END { if (in_block) complain(block_line, "this block has no end") }
