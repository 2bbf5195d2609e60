package people

// A Chronicle is the social story of one episode. People are counted from 0, in the roster's order.
type Chronicle struct {
	Deeds []Deed `json:"deeds"`
	// Ties gives each tie as it is at the start, and again whenever it changes.
	Ties   []TieState `json:"ties"`
	Ending string     `json:"ending,omitempty"`
}

// A Deed is an action that touched someone else.
type Deed struct {
	Time      float64 `json:"time"`
	By        int     `json:"by"`
	To        int     `json:"to"` // -1 if it was done alone
	Action    string  `json:"action"`
	Onlookers []int   `json:"onlookers,omitempty"` // those whom a message of it reached
	Slip      bool    `json:"slip,omitempty"`      // it was a poor choice
}

// A TieState is a tie from some time on. One with no roles has been forgotten.
type TieState struct {
	Time       float64  `json:"time"`
	From       int      `json:"from"`
	To         int      `json:"to"`
	Strength   float64  `json:"strength"`
	Importance float64  `json:"importance"`
	Roles      []string `json:"roles"`
}
