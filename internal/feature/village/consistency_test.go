package village

import (
	"maps"
	"slices"
	"testing"
)

// An audit checks a village from its records alone.
type audit struct {
	*Village
	t    *testing.T
	seen map[string]bool // the forms of sentence that were met
}

func (a *audit) get(id int) *Villager { return a.Villagers[id-1] }

func (a *audit) require(p *Villager, holds bool, rule string) {
	if !holds {
		a.t.Fatalf("seed %d: %s: %+v", a.Seed, rule, *p)
	}
}

func isThere(p *Villager, year int) bool {
	return year >= p.BirthYear && year >= p.ArrivalYear && (p.DeathYear == 0 || year <= p.DeathYear)
}

func TestNoContradictionIn200Villages(t *testing.T) {
	t.Parallel()
	// Harsh rates reach the rare paths.
	variants := []*Rates{loadRates(t), loadRates(t, "first_year=1200", "birth.chance=0.6", "newcomers.chance=0.01",
		"calamities.war.chance=0.4", "calamities.disease.chance=0.3", "calamities.disaster={chance: 0.3, wounds: {sever: 0.05}}")}
	seen := map[string]bool{}
	for seed := range 200 {
		a := audit{generate(t, variants[seed%4/3], Options{Founders: 8 + seed%17, Years: 100, Seed: uint64(seed)}), t, seen}
		a.census()
		for _, p := range a.Villagers {
			a.life(p)
			a.birth(p)
			a.bonds(p)
			a.dialogue(p)
		}
	}
	for _, c := range claims {
		if !seen[c.form] {
			t.Errorf("nobody said %q", c.form)
		}
	}
}

func (a *audit) census() {
	for _, c := range a.Census {
		want := Census{Year: c.Year}
		for _, p := range a.Villagers {
			want.Living += count(isThere(p, c.Year) && p.DeathYear != c.Year || c.Year == 0 && p.BirthYear < 0 && p.Origin == "")
			want.Births += count(p.Mother != 0 && p.BirthYear == c.Year)
			want.Deaths += count(p.DeathYear != 0 && p.DeathYear == c.Year)
			want.Arrivals += count(p.Origin != "" && p.ArrivalYear == c.Year)
		}
		if c != want {
			a.t.Fatalf("seed %d: the census says %+v, and the lives %+v", a.Seed, c, want)
		}
	}
	workers, farmers := 0, 0
	for _, p := range a.Villagers {
		workers += count(p.Alive() && p.Age >= 16)
		farmers += count(p.Alive() && p.Job == "farmer")
	}
	if 5*farmers < workers {
		a.t.Fatalf("seed %d: %d of %d workers farm", a.Seed, farmers, workers)
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (a *audit) life(p *Villager) {
	end := a.LastYear
	if !p.Alive() {
		end = p.DeathYear
	}
	a.require(p, p.Age == end-p.BirthYear && p.Age >= 0 && end <= a.LastYear, "age fits the years")
	a.require(p, !p.Alive() || (p.Job == "child") == (p.Age < 16), "jobs start at 16")
	for i, w := range p.Wounds {
		a.require(p, isThere(p, w.Year), "only the living are wounded")
		a.require(p, w.Kind != "sever" || w.Year-p.BirthYear >= 16, "children lose no limbs")
		isFatal := w.Part == "head" && w.Kind == "cripple" || w.Kind == "sever" && (w.Part == "head" || w.Part == "torso")
		a.require(p, !isFatal || p.DeathYear == w.Year && i == len(p.Wounds)-1, "a fatal wound kills")
		a.require(p, !slices.ContainsFunc(p.Wounds[:i], func(old Wound) bool { return old.Part == w.Part && old.Kind == "sever" }), "a lost limb takes no wound")
	}
}

func (a *audit) birth(p *Villager) {
	a.require(p, len(p.Children) <= 6, "at most six children")
	for _, id := range p.Children {
		a.require(p, a.get(id).Mother == p.ID || a.get(id).Father == p.ID, "children know their parents")
	}
	if p.Mother == 0 {
		a.require(p, p.Origin != "" || p.ID <= a.Founders && a.FirstYear-p.BirthYear == 20, "founders are 20")
		return
	}
	mother, father := a.get(p.Mother), a.get(p.Father)
	a.require(p, mother.Sex == Female && father.Sex == Male, "parents' sexes")
	a.require(p, isThere(mother, p.BirthYear) && p.BirthYear-mother.BirthYear <= 50, "the mother is alive, and at most 50")
	a.require(p, isThere(father, p.BirthYear-1), "the father was alive the year before")
	a.require(p, slices.ContainsFunc(mother.Marriages, func(b Bond) bool { return b.With == father.ID && b.From < p.BirthYear }), "parents were married")
	a.require(p, slices.Contains(mother.Children, p.ID) && slices.Contains(father.Children, p.ID), "parents know their children")
	for i := range 4 {
		a.require(p, p.MBTI[i] == mother.MBTI[i] || p.MBTI[i] == father.MBTI[i], "letters are inherited")
	}
}

func (a *audit) closeLine(p *Villager) []int {
	line := map[int]bool{p.ID: true}
	for range 2 {
		for _, id := range slices.Collect(maps.Keys(line)) {
			line[a.get(id).Mother], line[a.get(id).Father] = true, true
		}
		delete(line, 0)
	}
	return slices.Collect(maps.Keys(line))
}

func (a *audit) bonds(p *Villager) {
	for _, b := range slices.Concat(p.Marriages, p.Friends) {
		other := a.get(b.With)
		a.require(p, other != p && isThere(p, b.From) && isThere(other, b.From), "bonds join the living")
		deaths := slices.DeleteFunc([]int{p.DeathYear, other.DeathYear}, func(year int) bool { return year == 0 })
		a.require(p, len(deaths) == 0 && b.Until == 0 || len(deaths) > 0 && b.Until == slices.Min(deaths), "the first death ends a bond")
	}
	living := 0
	for _, b := range p.Friends {
		living += count(b.Until == 0)
		a.require(p, slices.Contains(a.get(b.With).Friends, Bond{p.ID, b.From, b.Until}) && living <= 4, "at most four friends, all mutual")
	}
	for i, b := range p.Marriages {
		spouse := a.get(b.With)
		a.require(p, slices.Contains(spouse.Marriages, Bond{p.ID, b.From, b.Until}), "marriages are mutual")
		a.require(p, b.From-p.BirthYear >= 18, "adults marry")
		a.require(p, i == 0 || p.Marriages[i-1].Until != 0 && p.Marriages[i-1].Until < b.From, "one marriage at a time")
		a.require(p, b.Until != 0 || p.Partner == b.With, "a living spouse is the partner")
		spousesLine := a.closeLine(spouse)
		for _, id := range a.closeLine(p) {
			a.require(p, !slices.Contains(spousesLine, id), "spouses are not close kin")
		}
	}
	a.require(p, p.Partner == 0 || a.get(p.Partner).Partner == p.ID, "partners are mutual")
}
