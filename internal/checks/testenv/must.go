package testenv

// Must returns the value of a call that only a broken test could make fail.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
