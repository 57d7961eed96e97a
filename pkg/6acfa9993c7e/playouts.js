import{Playouts as m,initSync as p}from"./luck.js";onmessage=({data:{module:a,log:s}})=>{p({module:a});let o=new m(s);onmessage=({data:{change:t,from:e,to:n}})=>postMessage(o.play(t,e,n))};
