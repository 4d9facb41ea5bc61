namespace MoonNavKit
{
    /// <summary>A cell where routes may end.</summary>
    public readonly struct NavGoal
    {
        /// <summary>A goal on this cell.</summary>
        public NavGoal(NavCell cell, uint startCost = 0) => (Cell, StartCost) = (cell, startCost);

        /// <summary>A goal in this column and row.</summary>
        public NavGoal(int x, int y, uint startCost = 0) : this(new NavCell(x, y), startCost)
        {
        }

        /// <summary>Where it is.</summary>
        public NavCell Cell { get; }

        /// <summary>Added to every route that ends here, in cost units: 0 to 2,000,000,000.</summary>
        public uint StartCost { get; }
    }
}
