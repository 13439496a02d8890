//! Token games on the quadrant: outcomes, proved double periods and exact counts.
