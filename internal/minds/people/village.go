package people

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// The name and the version of the file in which a village is stored.
const (
	VillageFile   = "village.json"
	VillageFormat = 1
)

const adultAge = 16

// startingStrengths give the roles of a village's ties, and the strength at which each starts.
var startingStrengths = map[string]float64{"spouse": 0.7, "parent": 0.6, "child": 0.6, "friend": 0.5, "sibling": 0.4}

// mbtiAxes pair each Myers-Briggs axis with the factor that McCrae and Costa (1989) found it to follow.
var mbtiAxes = [...]struct {
	high, low byte
	factor    string
}{{'E', 'I', "extraversion"}, {'N', 'S', "openness"}, {'F', 'T', "agreeableness"}, {'J', 'P', "conscientiousness"}}

// townJobs are the village's jobs that the town knows by another name.
var townJobs = map[string]string{"smith": "blacksmith", "soldier": "guard"}

// A record is what the town needs of a villager.
type record struct {
	ID                           int
	Forename, Surname, MBTI, Job string
	Age                          int
	DeathYear                    int `json:"death_year"`
	Mother                       int `json:"mother_id"`
	Father                       int `json:"father_id"`
	Partner                      int `json:"partner_id"`
	Friends                      []struct{ ID int }

	at input.Place
}

// A descent gives someone's parents, who may be left out of the village as dead.
type descent struct {
	ID     int
	Mother int `json:"mother_id"`
	Father int `json:"father_id"`
}

// FromVillage returns the living adults of a village.json.
func FromVillage(name string, data []byte) ([]Person, error) {
	seed, records, err := readRecords(name, data)
	if err != nil {
		return nil, err
	}
	adults := slices.DeleteFunc(records, func(r record) bool { return r.DeathYear != 0 || r.Age < adultAge })
	if len(adults) < 2 {
		return nil, input.Place{File: name}.Errorf("the village has %d living adults, and a town needs 2 or more", len(adults))
	}
	position, children := map[int]int{}, map[int][]int{}
	for i, r := range adults {
		position[r.ID] = i
		for _, parent := range []int{r.Mother, r.Father} {
			if parent != 0 {
				children[parent] = append(children[parent], r.ID)
			}
		}
	}
	all := make([]Person, len(adults))
	for i, r := range adults {
		p := &all[i]
		*p = r.person(seed)
		relate := func(role string, ids ...int) {
			for _, id := range ids {
				if to, present := position[id]; present && to != i {
					p.relate(to, Word{role, r.at})
				}
			}
		}
		relate("spouse", r.Partner)
		relate("parent", r.Mother, r.Father)
		relate("child", children[r.ID]...)
		for _, friend := range r.Friends {
			relate("friend", friend.ID)
		}
		relate("sibling", slices.Concat(children[r.Mother], children[r.Father])...)
		if _, present := position[r.Partner]; present {
			p.Home = strconv.Itoa(min(r.ID, r.Partner))
		}
	}
	tellNamesakesApart(all)
	return all, nil
}

func tellNamesakesApart(all []Person) {
	count := map[string]int{}
	for _, p := range all {
		count[input.Fold(p.Name)]++
	}
	for i, p := range all {
		if count[input.Fold(p.Name)] > 1 {
			all[i].Name += " (" + p.Key + ")"
		}
	}
}

func (r record) person(seed uint64) Person {
	const steps = 1e6 // as many decimals as any other gene
	p := Person{
		Key: strconv.Itoa(r.ID), Name: r.Forename + " " + r.Surname, Home: strconv.Itoa(r.ID),
		Job: Word{cmp.Or(townJobs[input.Fold(r.Job)], r.Job), r.at}, Groups: []Word{{r.Surname, r.at}},
	}
	rng := random.New(seed, uint64(r.ID))
	for axis, pair := range mbtiAxes {
		level := math.Ceil(rng.Float()*steps/2) * 2 / steps
		if r.MBTI[axis] == pair.low {
			level = -level
		}
		p.Traits = append(p.Traits, Level{Word{pair.factor, r.at}, level})
	}
	p.Traits = append(p.Traits, Level{Word{"neuroticism", r.at}, 2*rng.Float() - 1}) // no letter gives it
	return p
}

func (p *Person) relate(to int, role Word) {
	i := slices.IndexFunc(p.Ties, func(t Tie) bool { return t.To == to })
	if i < 0 && len(p.Ties) == MaxTies {
		return
	}
	if i < 0 {
		i, p.Ties = len(p.Ties), append(p.Ties, Tie{To: to})
	}
	if t := &p.Ties[i]; !slices.ContainsFunc(t.Roles, func(r Role) bool { return r.Text == role.Text }) {
		t.Roles = append(t.Roles, Role{role, startingStrengths[role.Text], 1})
	}
}

func readRecords(name string, data []byte) (seed uint64, records []record, err error) {
	file, err := document.ParseOutline(name, data, VillageFormat, 2) // down to each villager
	if err != nil {
		return 0, nil, err
	}
	var village struct {
		Seed      uint64
		Villagers []record
		Lineage   []descent
	}
	if file.Get("villagers") == nil || file.Get("census") == nil {
		return 0, nil, file.Place.Errorf("this is not a village: it has no census or no villagers (genie village writes %s)", VillageFile)
	}
	if err := file.Decode(&village); err != nil {
		return 0, nil, err
	}
	records = village.Villagers
	known := map[int]bool{0: true}
	for i, node := range file.Get("villagers").Items() {
		r := &records[i]
		r.at, r.MBTI = node.Place, strings.ToUpper(r.MBTI)
		if r.ID < 1 || known[r.ID] {
			return 0, nil, r.at.Errorf("the id %d is below 1, or is used twice", r.ID)
		}
		if !isMBTI(r.MBTI) {
			return 0, nil, r.at.Errorf("villager %d has the mbti %q, which is not four letters such as ENFP or ISTJ", r.ID, r.MBTI)
		}
		known[r.ID] = true
	}
	for _, r := range records {
		ids := []int{r.Mother, r.Father, r.Partner}
		for _, friend := range r.Friends {
			ids = append(ids, friend.ID)
		}
		if i := slices.IndexFunc(ids, func(id int) bool { return !known[id] }); i >= 0 {
			return 0, nil, r.at.Errorf("villager %d has a tie to nobody: no villager has the id %d", r.ID, ids[i])
		}
	}
	restoreParents(records, village.Lineage)
	return village.Seed, records, nil
}

// restoreParents gives back the dead parents that a village left out, by whom siblings know each other.
func restoreParents(records []record, lineage []descent) {
	byID := map[int]descent{}
	for _, d := range lineage {
		byID[d.ID] = d
	}
	for i, r := range records {
		records[i].Mother, records[i].Father = cmp.Or(r.Mother, byID[r.ID].Mother), cmp.Or(r.Father, byID[r.ID].Father)
	}
}

func isMBTI(text string) bool {
	for axis, pair := range mbtiAxes {
		if len(text) != len(mbtiAxes) || text[axis] != pair.high && text[axis] != pair.low {
			return false
		}
	}
	return true
}
