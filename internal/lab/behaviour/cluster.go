package behaviour

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/linear"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

const maxArchetypes = 4 // of a class

// points places each member by its features in the grouping half, in units of their scales. An estimate from
// few lives is shrunk toward the mean of similar members (empirical Bayes), so that noise forms no group.
func (c *Cast) points() [][]float64 {
	points, kernel := make([][]float64, len(c.Members)), c.kernel()
	own := make([][]sum, len(c.Members))
	for member := range own {
		own[member] = c.pool([]int{member}, forGrouping)
	}
	for feature := range c.features() {
		scale := c.scale(feature)
		estimates, priors := make([]estimate, len(own)), make([]float64, len(own))
		for member := range own {
			estimates[member] = own[member][feature].estimate(scale)
		}
		for member := range own {
			var total, weights float64
			for other, e := range estimates {
				weight := kernel[member][other] / (e.variance + stats.Squared(scale))
				total, weights = total+float64(weight*e.mean), weights+weight
			}
			priors[member] = total / max(weights, math.SmallestNonzeroFloat64)
		}
		spread := spreadAbout(priors, estimates, scale)
		for member, e := range estimates {
			shrunk := priors[member] + float64(spread/(spread+e.variance)*(e.mean-priors[member]))
			points[member] = append(points[member], shrunk/scale)
		}
	}
	return points
}

// spreadAbout estimates the variance of the true values about their priors, by the method of moments.
func spreadAbout(priors []float64, estimates []estimate, scale float64) float64 {
	var excess, weights float64
	for i, e := range estimates {
		if weight := 1 / (e.variance + stats.Squared(scale)); weight > 0 {
			excess, weights = excess+float64(weight*(stats.Squared(e.mean-priors[i])-e.variance)), weights+weight
		}
	}
	return max(excess/max(weights, math.SmallestNonzeroFloat64), stats.Squared(scale/5))
}

// kernel is the weight of each member in each other's prior. It falls steeply, so that only the most similar count.
func (c *Cast) kernel() [][]float64 {
	similarity, kernel := c.Similarity, linear.Square(len(c.Members))
	if similarity == nil {
		similarity = c.similarityOfGenes
	}
	for i := range kernel {
		for j := range i {
			kernel[i][j] = stats.Squared(stats.Squared(stats.Squared(stats.Squared(similarity(i, j))))) + 1e-9
			kernel[j][i] = kernel[i][j]
		}
	}
	return kernel
}

func (c *Cast) similarityOfGenes(member, other int) float64 {
	genes, similarity := c.Members[member].Genes, 1.0
	for i, gene := range genes {
		similarity -= math.Abs(gene-c.Members[other].Genes[i]) / float64(len(genes))
	}
	return similarity
}

// cluster is Ward's agglomerative clustering, refined by k-means. Neither needs random numbers.
func (c *Cast) cluster(points [][]float64) (clusters [][]int) {
	for member := range points {
		clusters = append(clusters, []int{member})
	}
	for len(clusters) > maxArchetypes {
		clusters, _ = c.mergeNearest(points, clusters, func(int, int) bool { return true })
	}
	const passes = 10
	for range passes {
		centroids := c.centroids(points, clusters)
		clusters = make([][]int, len(centroids))
		for member, point := range points {
			distances := make([]float64, len(centroids))
			for i, centroid := range centroids {
				distances[i] = linear.SquaredDistance(point, centroid)
			}
			nearest := max(slices.Index(distances, slices.Min(distances)), 0) // if a game's numbers overflow, no distance is least
			clusters[nearest] = append(clusters[nearest], member)
		}
		clusters = slices.DeleteFunc(clusters, func(cluster []int) bool { return len(cluster) == 0 })
	}
	return clusters
}

// mergeNearest merges, of the pairs that are allowed, the one that adds least to the sum of squares.
func (c *Cast) mergeNearest(points [][]float64, clusters [][]int, isAllowed func(i, j int) bool) (_ [][]int, isMerged bool) {
	centroids, weights := c.centroids(points, clusters), make([]float64, len(clusters))
	first, second, least := -1, -1, 0.0
	for j := range clusters {
		weights[j] = c.weight(clusters[j])
		for i := range j {
			cost := linear.SquaredDistance(centroids[i], centroids[j]) / (1/weights[i] + 1/weights[j])
			if (first < 0 || cost < least) && isAllowed(i, j) {
				first, second, least = i, j, cost
			}
		}
	}
	if first < 0 {
		return clusters, false
	}
	clusters[first] = slices.Concat(clusters[first], clusters[second])
	return slices.Delete(clusters, second, second+1), true
}

func (c *Cast) centroids(points [][]float64, clusters [][]int) (centroids [][]float64) {
	for _, members := range clusters {
		centroids = append(centroids, c.centroid(points, members))
	}
	return centroids
}

func (c *Cast) centroid(points [][]float64, members []int) []float64 {
	centroid, weight := make([]float64, c.features()), c.weight(members)
	for _, member := range members {
		linear.AddScaled(centroid, points[member], float64(c.Members[member].Weight)/weight)
	}
	return centroid
}
