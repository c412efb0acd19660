# Writes the built-in maps, graphs, cities and exams into `folder`.

# Park and Miller's generator, because rand() differs between awks.
function below(bound) {
  seed = (seed * 16807) % 2147483647
  return seed % bound
}

function rooms(   x, y, i, wall, door, row, file) {
  for (y = 0; y < 48; y += 8) for (x = 0; x < 64; x += 8) {
    if (y == 0 || x % 24 != 16 || below(2) > 0) door[x + 7, y + 1 + below(5)] = x < 56
    if (x % 24 == 0 || below(3) == 0) door[x + 1 + below(5), y + 7] = y < 40
  }
  file = folder "/rooms.map"
  print "type octile\nheight 47\nwidth 63\nmap" > file
  for (y = 0; y < 47; y++) {
    row = ""
    for (x = 0; x < 63; x++) {
      wall = x % 8 == 7 || y % 8 == 7
      row = row (wall && !door[x, y] ? "@" : ".")
    }
    print row > file
  }
  for (i = 0; i < 40; i++) {
    x = 8 * below(8)
    x += below(7)
    y = 8 * below(6)
    y += below(7)
    printf "%d %d%s", x, y, i % 2 ? "\n" : " " > (folder "/rooms.scenarios.txt")
  }
}

function road(from, to) {
  print from, to, int(sqrt((east[from] - east[to]) ^ 2 + (north[from] - north[to]) ^ 2) * (1 + below(50) / 100)) + 1 > (folder "/towns.txt")
}

function towns(   town) {
  for (town = 0; town < 30; town++) {
    east[town] = 100 * (town % 6) + below(45)
    north[town] = 100 * int(town / 6) + below(45)
    print town, east[town], north[town] > (folder "/towns.coordinates.txt")
  }
  for (town = 0; town < 30; town++) {
    if (town % 6 < 5 && (town < 6 || below(5) > 1)) road(town, town + 1)
    if (town < 24) road(town, town + 6)
  }
  for (town = 0; town < 20; town++) print town, (town + 8 + below(15)) % 30 > (folder "/towns.queries.txt")
}

function cities(count,   city, x, file) {
  file = folder "/cities" count ".tsp"
  print "NAME : cities" count "\nTYPE : TSP\nDIMENSION : " count "\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION" > file
  for (city = 1; city <= count; city++) {
    x = below(1000)
    print city, x, below(700) > file
  }
}

# A student takes three exams of one subject, and one of any.
function exams(   student, subject, i, row) {
  for (student = 0; student < 250; student++) {
    subject = 6 * below(10)
    row = 1 + below(60)
    for (i = 0; i < 3; i++) row = row " " (subject + 1 + 2 * i + below(2))
    print row > (folder "/exams60.stu")
  }
}

function network(   one, other, count, text) {
  for (one = 1; one <= 50; one++) for (other = 1; other < one; other++) {
    if (below(10) >= 3) continue
    text = text "\ne " other " " one
    count++
  }
  print "p edge 50 " count text > (folder "/random50.col")
}

BEGIN {
  seed = 2026
  rooms()
  towns()
  cities(25)
  cities(200)
  exams()
  network()
}
